import 'heapsnap/vitest';
import { expect, test, vi } from 'vitest';
import * as app from './app.ts';
import defineCases from './cases.cjs';

defineCases({ test, expect, mocks: vi, ...app });
