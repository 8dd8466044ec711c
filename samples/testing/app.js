// Code that leaks: each request listens for new settings, and never stops listening.
// With FIXED=1 in the environment, it does stop.
'use strict';
const { EventEmitter } = require('node:events');

const settings = new EventEmitter().setMaxListeners(0);

class Visit {
  constructor(url) {
    this.url = url;
    this.greeting = 'Hello';
  }

  update(greeting) {
    this.greeting = greeting;
  }
}

function handleRequest(url) {
  const visit = new Visit(url);
  const listener = visit.update.bind(visit);
  settings.on('greeting', listener);
  // The bug: binding again makes another function, so nothing is removed.
  settings.off('greeting', process.env.FIXED ? listener : visit.update.bind(visit));
  return visit.greeting;
}

module.exports = { handleRequest };
