// Builds the module, the extension, the command line and its bundles into dist/.
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installDependencies, run } from './steps.js';

installDependencies();
run('go', ['run', './scripts/buildwasm'], { stdio: ['ignore', 2, 2] });

const { build } = await import('esbuild');
/** @type {import('esbuild').BuildOptions} */
const shared = { bundle: true, platform: 'node', target: 'node18', format: 'cjs', external: ['vscode'], outdir: 'dist', outExtension: { '.js': '.cjs' }, logLevel: 'warning', metafile: true };
const bundles = await Promise.all([
  build({ ...shared, entryPoints: { cli: 'extension/cli/start.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({ ...shared, entryPoints: { commands: 'extension/cli/main.ts', holding: 'extension/hook/holding.ts', text: 'extension/cli/text/index.ts', worker: 'extension/core/worker.ts' } }),
  // jsonc-parser's main file finds its parts only at run time.
  build({ ...shared, entryPoints: { extension: 'extension/editor/extension.ts', setup: 'extension/setup/setup.ts' }, mainFields: ['module', 'main'] }),
  // The SDK is large and only `review-reader mcp` needs it, so other commands do not load it.
  build({ ...shared, entryPoints: { mcp: 'extension/mcp/server.ts' }, minify: true }),
]);
chmodSync('dist/cli.cjs', 0o755);
copyFileSync('example-agent.md', 'dist/review-resolver.agent.md'); // VS Code knows an agent by this suffix
writeFileSync('dist/third-party-licenses.txt', licences());

/** @returns {string} the licence of everything that is compiled or bundled into dist/ */
function licences() {
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const piped = { stdio: ['ignore', 'pipe', 2], env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } };
  const modules = run('go', ['list', '-deps', '-f', '{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}', './wasm'], piped);
  const parts = [`Go\t${run('go', ['env', 'GOROOT'], piped).trim()}`, ...bundledPackages(), ...new Set(modules.split(/\r?\n/).filter(Boolean))];
  return parts.flatMap((part) => {
    const [name, folder = ''] = part.split('\t');
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^LICEN[CS]E(?!-APACHE)/i.test(file)) : [];
    if (files.length === 0 && name !== 'Go') throw new Error(`${name} is bundled, but ${folder} has no licence file.`);
    return files.map((file) => `==== ${name} ====\n\n${readFileSync(path.join(folder, file), 'utf8')}`);
  }).join('\n');
}

/** @returns {string[]} the name and the folder of each npm package with code in a bundle, a tab between them */
function bundledPackages() {
  const inputs = bundles.flatMap(({ metafile }) => Object.values(metafile?.outputs ?? {})).flatMap((output) => Object.keys(output.inputs));
  const found = inputs.map((file) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file));
  return [...new Set(found.flatMap((match) => match ? [`${match[1]}\t${match[0]}`] : []))].sort();
}
