// Prints what the built packages promise, for a release to keep in api/released.
import { apiNames } from './api-names';

const lines = [...apiNames()].map(([owner, members]) => [`${owner}:`, ...members].join(' '));
console.log(lines.sort().join('\n'));
