#!/usr/bin/env node
import { existsSync } from 'node:fs';

if (existsSync(new URL('dist/main.js', import.meta.url))) {
  await import('./dist/main.js');
} else {
  console.error('The decisions command is not built yet. In the root of the clone, run: npm run setup');
  process.exitCode = 1;
}
