// npm's `prepare`: lets the command line be installed from a tarball or a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import { root } from './steps.js';

// For a global install from git, npm links its temporary clone into place, unpacks the package through that link,
// and deletes the clone. A real folder there keeps the package.
const { npm_config_global_prefix: prefix = '', npm_package_name: name = '' } = process.env;
const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
if (path.basename(root).startsWith('git-clone') && existsSync(installed) && realpathSync(installed) === realpathSync(root)) {
  unlinkSync(installed);
  mkdirSync(installed);
}

await import('./build.js');
