// Builds the .vsix. vsce would take all that npm's tarball holds, and refuses a .vscodeignore beside `files`, so it is
// given a folder without what the editor never loads.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './steps.js';

await import('./build.js');

const folder = 'build/vsix';
const files = [
  'dist/extension.cjs', 'dist/worker.cjs', 'dist/core.wasm', 'dist/review-resolver.agent.md', 'dist/third-party-licenses.txt', 'README.md', 'LICENSE',
  'dist/cli.cjs', 'dist/holding.cjs', // the hook
  'CHANGELOG.md', 'media/icon.png', ...readdirSync('media/walkthrough').map((name) => `media/walkthrough/${name}`),
];
/** @type {unknown} */
const parsed = JSON.parse(readFileSync('package.json', 'utf8'));
const manifest = /** @type {{ name: string, version: string }} */ (parsed);
const vsix = path.join(root, `${manifest.name}-${manifest.version}.vsix`);

rmSync(folder, { recursive: true, force: true });
for (const file of files) cpSync(file, path.join(folder, file));
writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ ...manifest, files, bin: undefined }, undefined, 2));

// VS Code's page for an extension loads a picture only over https: not from the .vsix, and not from a data URL. So the
// workflow's build points at the commit on GitHub, and any other build says where each picture is.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
let links = [`--baseContentUrl=${server}/${repository}/blob/${commit}`, `--baseImagesUrl=${server}/${repository}/raw/${commit}`];
if (!server || !repository || !commit) {
  links = ['--no-rewrite-relative-links'];
  const readme = readFileSync('README.md', 'utf8').replace(/!\[(.*?)\]\((docs\/.*?)\)/g, '> Picture: $1. See `$2` in the repository.');
  writeFileSync(path.join(folder, 'README.md'), readme);
}

run(process.execPath, [
  path.join(root, 'node_modules/@vscode/vsce/vsce'), 'package', '--no-dependencies', '--allow-missing-repository', ...links,
  '--out', vsix,
], { cwd: folder });
