"""Build the wheel into dist/ and the whole site into dist/site/."""

import argparse
from pathlib import Path

from web.bundle.parts import build_mfpy
from web.bundle.server import site_server
from web.bundle.site import build_site

DIST = Path(__file__).resolve().parent / "dist"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="then serve the site on this computer alone")
    parser.add_argument("--port", type=int, default=8000, help="the port to serve on (default 8000; 0 for any)")
    arguments = parser.parse_args()

    wheel = build_mfpy(DIST)
    build_site(wheel, DIST / "site")
    print(f"Built dist/{wheel.name} and dist/site/", flush=True)
    if arguments.serve:
        try:
            with site_server(DIST / "site", arguments.port) as server:
                print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
                server.serve_forever()
        except KeyboardInterrupt:
            pass
        except OSError as error:
            parser.exit(1, f"Port {arguments.port} cannot be used ({error.strerror}). Choose another with --port.\n")


if __name__ == "__main__":
    main()
