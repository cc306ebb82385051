// Builds the .vsix. vsce would take all that npm's tarball holds, and refuses a .vscodeignore beside `files`, so it is
// given a folder without what the editor never loads.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './steps.js';

await import('./build.js');

const folder = 'build/vsix';
const files = [
  'dist/extension.cjs', 'dist/worker.cjs', 'dist/core.wasm', 'dist/review-resolver.agent.md', 'dist/third-party-licenses.txt', 'README.md', 'LICENSE',
  'media/icon.png', ...readdirSync('media/walkthrough').map((name) => `media/walkthrough/${name}`),
];
/** @type {unknown} */
const parsed = JSON.parse(readFileSync('package.json', 'utf8'));
const manifest = /** @type {{ name: string, version: string }} */ (parsed);
const vsix = path.join(root, `${manifest.name}-${manifest.version}.vsix`);

rmSync(folder, { recursive: true, force: true });
for (const file of files) cpSync(file, path.join(folder, file));
writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ ...manifest, files, bin: undefined }, undefined, 2));
run(process.execPath, [
  path.join(root, 'node_modules/@vscode/vsce/vsce'), 'package', '--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links',
  '--out', vsix,
], { cwd: folder });
run('go', ['run', './scripts/repack', vsix]);
