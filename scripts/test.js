// The Go tests and the fixtures in wazero, and beside them the tests that need no editor, against the same module.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { HEADLESS, run, runBeside, testFilesIn, testing } from './steps.js';

await import('./build.js');
run('go', ['run', './scripts/buildwasm', '-tags', 'faults', '-o', 'build/faults.wasm']);
const goTests = runBeside('go', ['test', '-vet=off', './...']); // `npm run lint` runs go vet

// Each test file has a process of its own, in which tsx would spend a second on loading the same TypeScript.
const { build } = await import('esbuild');
rmSync('build/tests', { recursive: true, force: true });
await build({
  entryPoints: testFilesIn(...HEADLESS), outbase: '.', outdir: 'build/tests', bundle: true, packages: 'external',
  platform: 'node', format: 'esm', sourcemap: true, sourcesContent: false, logLevel: 'warning',
});
const bundles = testFilesIn(...HEADLESS.map((folder) => `build/tests/${folder}`));

// The tests start hundreds of Node processes, which make no TLS connection, but would each parse the extra certificates.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const nodeTests = spawn(process.execPath, testing(bundles, undefined, ['--enable-source-maps']), { stdio: 'inherit', env });
const [nodeStatus] = await once(nodeTests, 'close');
const go = await goTests;
console.log(`\n${go.output}\nThe Node tests ${nodeStatus === 0 ? 'passed' : 'FAILED'}. The Go tests ${go.passed ? 'passed' : 'FAILED'}.`);
process.exitCode = nodeStatus === 0 && go.passed ? 0 : 1;
