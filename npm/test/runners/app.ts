// As app.js, but Vitest must compile it, which moves its lines.
interface Numbered {
  number: number;
}

export class Visit implements Numbered {
  pages: number[];

  constructor(public number: number) {
    this.pages = new Array(20).fill(number);
  }
}

const openVisits = new Map<number, Visit>();
let visitCount = 0;

export async function handleVisit(fixed: boolean): Promise<Visit> {
  const visit = new Visit(++visitCount);
  openVisits.set(visit.number, visit);
  await Promise.resolve();
  if (fixed) openVisits.delete(visit.number);
  return visit;
}
