// Checks that run in the page, in both browsers.
({
  /** Try to reach a server from the page and from a worker made as PyScript makes its own. */
  async reach(url) {
    const attempts = (url) => Promise.allSettled([fetch(url, { mode: "no-cors" }), import(`${url}module.js`)]);
    const code = `(${attempts})(${JSON.stringify(url)}).then(() => postMessage(0))`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    const answered = new Promise((resolve) => (worker.onmessage = resolve));
    const image = new Image();
    image.src = `${url}image`;
    try {
      navigator.sendBeacon(`${url}beacon`);
      new WebSocket(url.replace("http", "ws"));
    } catch {
      // Refused at once.
    }
    await Promise.allSettled([attempts(url), image.decode(), answered]);
  },

  /** The places in the browser's storage, the address and the title that hold a word. */
  async holding(word) {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const places = {
      address: location.href + document.title + window.name + JSON.stringify(history.state),
      storage: JSON.stringify([localStorage, sessionStorage, document.cookie]),
    };
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames) {
        const read = (method) => done(database.transaction(store).objectStore(store)[method]());
        places[`${name} ${store}`] = JSON.stringify([await read("getAll"), await read("getAllKeys")]);
      }
    }
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) {
        places[request.url] = request.url + (await (await cache.match(request)).text());
      }
    }
    return Object.keys(places).filter((place) => places[place].includes(word));
  },
});
