/* global expect, jest, test */
'use strict';
require('heapsnap/jest');

require('./cases.cjs')({ test, expect, mocks: jest, ...require('./app.js') });
