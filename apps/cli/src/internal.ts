// Shared with the example, which compiles it in. It is not part of the published package.

export { defaultStore } from './default-store';
export { InputError } from './files/input-error';
export { openTable } from './files/open-table';
export { findColumn } from './files/table';
export { loadWithProgress } from './load-local';
export { printable } from './printable';
export { progress } from './progress';
