// The code under test. A visit that is not `fixed` stays in the registry.
'use strict';

class Visit {
  constructor(number) {
    this.number = number;
    this.pages = new Array(20).fill(number);
  }
}

const openVisits = new Map();
let visitCount = 0;

async function handleVisit(fixed) {
  const visit = new Visit(++visitCount);
  openVisits.set(visit.number, visit);
  await Promise.resolve();
  if (fixed) openVisits.delete(visit.number);
  return visit;
}

module.exports = { Visit, handleVisit };
