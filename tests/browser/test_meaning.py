"""The sentence model in the page: one download, offline use, and the library's vectors."""

import json
import shutil

import numpy as np
import pytest

from tests.browser.driver import MARKER, PREFIX, SITE, App, Server
from tests.coding.model import lack, library_model
from web.bundle import model, parts
from web.bundle.site import seal

TEXTS = ["I can't sleep.", "Insónia, 不眠 😴", "WEIGHT   gain (10 lbs)", "", "very long " * 200, *"abcd", MARKER]


@pytest.fixture(scope="module")
def files():
    """The model's addresses, by name."""
    listed = json.loads(next(SITE.glob("release-*/model.json")).read_bytes())
    if not listed:
        lack("The build could not fetch the language model.")
    return {name: file["address"] for name, file in listed.items()}


def run(app, body, argument=None):
    """Run JavaScript with the module as `meaning`. A failure gives the error's name and message."""
    return app.page.evaluate(
        f"""async (argument) => {{
            const meaning = await import(new URL("meaning.js", document.querySelector("script[src]").src));
            try {{ {body} }} catch (error) {{ return `${{error.name}}: ${{error.message}}`; }}
        }}""",
        argument,
    )


def embed(app, texts):
    return run(app, "return [...await meaning.embed(argument)]", texts)


def is_stored(app):
    return run(app, "return (await meaning.describe()).stored")


def requests(server):
    """All but the browser's own look for a new release."""
    return sorted(path.removeprefix(PREFIX) for path in server.log if path != PREFIX + "sw.js")


def release_again(site, models):
    """Another release in `site`, whose model has these files."""
    shutil.copytree(next(SITE.glob("release-*")), site / "staged")
    listing = site / "staged/model.json"
    listed = json.loads(listing.read_bytes())
    listing.write_text(json.dumps({name: listed[name] for name in models}, indent=1))
    seal(site, site / "staged")
    return site


@pytest.fixture(scope="module")
def offline(browser, files):
    """A new page, after the model was downloaded and the server stopped."""
    server = Server()
    with browser.new_context() as context:
        first = App(context.new_page(), server.url)
        run(first, "await meaning.download()")
        server.stop()
        context.new_cdp_session(first.page).send("Network.clearBrowserCache")
        first.page.close()
        yield App(context.new_page(), server.url)


def test_offline_the_vectors_are_the_librarys(offline):
    expected = library_model()(TEXTS)
    found = np.reshape(embed(offline, TEXTS), expected.shape)
    # A last bit that differs between processors can tip one of the quantised model's roundings.
    assert np.median(np.abs(found - expected).max(axis=1)) < 1e-5
    assert (found * expected).sum(axis=1).min() > 0.98


def test_both_cut_a_long_text_at_the_same_word(offline):
    texts = ["sad " * words + end for words in (125, 126) for end in ("cat", "dog")]
    for vectors in (library_model()(texts), np.reshape(embed(offline, texts), (4, -1))):
        assert (vectors[0] != vectors[1]).any()
        assert (vectors[2] == vectors[3]).all()


def test_embedding_shows_progress_and_can_be_cancelled(offline):
    script = """
        const control = new AbortController(), shares = [];
        const onProgress = (share) => shares.push(share) === argument && control.abort();
        const end = await meaning.embed(Array(32).fill("sad"), { onProgress, signal: control.signal }).catch((e) => e);
        return [shares, end.name ?? end.constructor.name];"""
    assert run(offline, script, 2) == [[0.25, 0.5], "AbortError"]
    assert run(offline, script, 9) == [[0.25, 0.5, 0.75, 1], "Float32Array"]
    closing = "await meaning.embed(Array(32).fill('sad'), { onProgress: meaning.close })"
    assert run(offline, closing).startswith("AbortError")


def test_another_model_opens_from_disk(offline, files, tmp_path):
    def choose(*paths):
        offline.page.set_input_files("#own-model", paths)
        return run(offline, "await meaning.openFiles(document.querySelector('#own-model').files)")

    offline.page.evaluate("document.body.insertAdjacentHTML('beforeend', '<input id=own-model type=file multiple>')")
    network, config = SITE / files["model_quantized.onnx"], SITE / files["tokenizer_config.json"]
    tokenizer = json.loads((SITE / files["tokenizer.json"]).read_bytes())
    words = tokenizer["model"]["vocab"]
    words["sad"], words["happy"] = words["happy"], words["sad"]
    (swapped := tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    (broken := tmp_path / "broken.onnx").write_text("no model")
    happy = embed(offline, ["happy"])
    assert "Choose three files" in choose(network)
    assert choose(network, swapped, config) is None
    assert "not a sentence model" in choose(broken, swapped, config)
    assert embed(offline, ["sad"]) == happy
    run(offline, "meaning.close()")
    assert embed(offline, ["happy"]) == happy


def test_only_the_download_reaches_the_host(context, server, files):
    app = App(context.new_page(), server.url)
    size = sum((SITE / address).stat().st_size for address in files.values())
    assert run(app, "return meaning.describe()") == {"offered": True, "bytes": size, "stored": False}
    assert "Download the language model first" in embed(app, TEXTS)
    assert not [path for path in requests(server) if path.startswith("model/")]

    server.log.clear()
    one = files["tokenizer.json"]
    for address in (f"{one}?{MARKER}", f"{one}/{MARKER}", f"model/{MARKER}"):
        run(app, "await (await fetch(argument)).blob()", address)
    assert requests(server) == [one]
    shares = run(app, "const seen = []; await meaning.download({ onProgress: (at) => seen.push(at) }); return seen")
    assert (shares, shares[-1]) == (sorted(shares), 1) and len(shares) > len(files)
    assert len(embed(app, TEXTS)) == 384 * len(TEXTS)
    assert requests(server) == sorted(files.values())
    kept = "return (await (await caches.open((await caches.keys()).at(-1))).keys()).map(({ url }) => url)"
    assert sorted(run(app, kept)) == sorted(server.url + address for address in files.values())

    app.page.workers[-1].evaluate("(url) => fetch(url).catch(() => {})", server.url + MARKER)
    assert requests(server) == sorted(files.values())


def test_a_cancelled_or_altered_download_is_not_kept(context, server, files, tmp_path):
    app = App(context.new_page(), server.url)
    cancelling = (
        "const c = new AbortController(); await meaning.download({ signal: c.signal, onProgress: () => c.abort() })"
    )
    assert run(app, cancelling).startswith("AbortError")
    assert is_stored(app) is False
    shutil.copytree(SITE / "model", tmp_path / "model")
    (tmp_path / files["tokenizers.min.mjs"]).write_text("export const Tokenizer = null;")
    server.folder = tmp_path
    assert "could not be downloaded" in run(app, "await meaning.download()")
    assert is_stored(app) is False
    server.folder = SITE
    assert (run(app, "await meaning.download()"), is_stored(app)) == (None, True)


def test_a_new_release_keeps_the_files_that_it_still_uses(context, server, files, tmp_path):
    def update(site):
        server.folder = site
        app.page.evaluate("navigator.serviceWorker.getRegistration().then((found) => void found.update())")
        with app.page.expect_navigation():
            app.page.click("#update-now")
        app.settle()

    app = App(context.new_page(), server.url)
    run(app, "await meaning.download()")
    update(release_again(tmp_path / "same", files))
    assert len(embed(app, ["sad"])) == 384
    update(release_again(tmp_path / "without", []))
    assert run(app, "return meaning.describe()") == {"offered": False, "bytes": 0, "stored": False}
    assert "built without" in run(app, "await meaning.download()")
    gone = (
        "for (let n = 0; n < 100; n++) if (await caches.match(argument)) await new Promise((go) => setTimeout(go, 50));"
    )
    assert run(app, gone + "return !(await caches.match(argument))", files["tokenizer.json"]) is True


def test_a_build_that_cannot_fetch_the_model_says_so(monkeypatch, tmp_path, capsys):
    def fail(*_):
        raise parts.Failed("python failed:\nNo connection")

    monkeypatch.setattr(parts, "CACHE", tmp_path)
    monkeypatch.setattr(parts, "environment", fail)
    assert model.model_files() == []
    assert "letters only.\n  No connection" in capsys.readouterr().out


def test_the_licences_cover_the_model():
    licences = next(SITE.glob("release-*/licences.txt")).read_text("utf-8")
    assert all(name in licences for name in ("all-MiniLM-L6-v2", "ONNX-Runtime", "@huggingface/tokenizers 0.2.0"))
