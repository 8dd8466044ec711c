// As app.js, in a page.
class Visit {
  element = document.body.appendChild(document.createElement('p'));
}

const openVisits = new Map();
let visitCount = 0;

document.querySelector('button').onclick = () => {
  const visit = new Visit();
  openVisits.set(++visitCount, visit);
  visit.element.remove();
  if (location.search === '?fixed') openVisits.delete(visitCount);
};
