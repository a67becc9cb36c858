// npm runs this after `npm ci`, before `npm pack`, and when it installs from Git. A global install from Git brings no
// development dependencies, so they are fetched here.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/esbuild')) {
  execSync('npm install --global=false --include=dev --ignore-scripts --prefix .', { stdio: ['ignore', 2, 2] });
}
execSync('node scripts/build.js --types', { stdio: ['ignore', 2, 2] });
