// Captured variables that no closure can use any more (idle...), beside some that one can (busy...).
const rows = () => Array.from({ length: 50 }, (_, id) => ({ id }));
globalThis.kept = [];

function sibling() {
  const idleRows = rows();
  const busyRows = rows();
  (() => idleRows)();
  return () => busyRows;
}

function block() {
  for (let i = 0; i < 3; i++) {
    const idleInBlock = rows();
    (() => idleInBlock)();
    globalThis.kept.push(() => i);
  }
}

function nested() {
  const busyDeep = rows();
  return () => () => () => busyDeep;
}

function some(keep) {
  const idleInSome = rows();
  const use = () => idleInSome;
  return keep ? use : () => keep;
}

function* paused() {
  const busyInGenerator = rows();
  yield 1;
  yield () => busyInGenerator;
}

function* finished() {
  const idleAfterYield = rows();
  const other = 1;
  (() => idleAfterYield)();
  yield () => other;
}

function shared(idleShared, other) {
  (() => idleShared)();
  return () => other;
}

(() => {
  const [generator, common] = [paused(), rows()];
  generator.next();
  block();
  globalThis.kept.push(sibling(), sibling(), nested(), some(true), some(false), generator, ...finished());
  globalThis.kept.push(shared(common, 1), shared(common, 2));
})();
