// npm installs a git repository's root, so the root manifest stands in for the SDK, and this builds what it points at.
import { execSync } from 'node:child_process';

if (process.env.npm_config_user_agent?.startsWith('npm/')) {
  for (const cwd of ['packages/sdk', 'apps/cli']) execSync('tsup', { cwd, stdio: 'inherit' });
}
