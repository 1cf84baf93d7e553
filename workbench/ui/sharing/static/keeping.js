// What outlasts a reload. Pages that are opened as files may share one store, so each has a prefix.
const STORE = "kept";
const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// It gives the texts by name, and `keep(name, text)`. `lost` is called if the browser keeps nothing.
async function keeping(page, lost) {
  try {
    const opening = indexedDB.open("rules-workbench");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await settled(opening);
    const own = IDBKeyRange.bound([page], [page, []]);
    const rows = await settled(database.transaction(STORE).objectStore(STORE).getAll(own));
    const keep = (name, text) => {
      const writing = database.transaction(STORE, "readwrite");
      writing.onabort = lost;
      writing.objectStore(STORE).put([name, text], [page, name]);
      writing.commit();
    };
    return { kept: Object.fromEntries(rows), keep };
  } catch {
    return { kept: {}, keep: lost };
  }
}
