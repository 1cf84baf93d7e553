// What outlasts a reload. Pages that are opened as files may share one store, so each game has a prefix.
const STORE = "kept";
const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

// It gives the texts by name, and `keep(name, text)`. `lost` is called if the browser keeps nothing.
// Two tabs would write over each other's game, so only the last to open a page may: the others are `ousted`.
async function keeping({ game, page }, lost, ousted) {
  try {
    const opening = indexedDB.open("rules-workbench");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await settled(opening);
    const store = () => Object.assign(database.transaction(STORE, "readwrite"), { onabort: lost }).objectStore(STORE);
    const [holder, me, first] = [`tab of ${page}`, Math.random(), store()];
    first.put(me, holder);
    const rows = await settled(first.getAll(IDBKeyRange.bound([game], [game, []])));
    function whileHolding(act) {
      const held = store();
      held.get(holder).onsuccess = ({ target }) => ((target.result ?? me) === me ? act?.(held) : ousted());
    }
    for (const kind of ["focus", "pointerdown"]) addEventListener(kind, () => whileHolding());
    const keep = (name, text) => whileHolding((x) => (text ? x.put([name, text], [game, name]) : x.delete([game, name])));
    return { kept: Object.fromEntries(rows), keep };
  } catch {
    return { kept: {}, keep: lost };
  }
}
