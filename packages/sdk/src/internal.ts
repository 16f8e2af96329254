// Shared with the CLI, which compiles it in. It is not part of the published package.

export { certaintyOf, wordingOf } from '@decisions/router/internal';
