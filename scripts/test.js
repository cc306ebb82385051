// The Go tests and the fixtures in wazero, and beside them the tests that need no editor, against the same module.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { HEADLESS, run, runBeside, testFilesIn, testing } from './steps.js';

await import('./build.js');
run('go', ['run', './scripts/buildwasm', '-tags', 'faults', '-o', 'build/faults.wasm']);

const goTests = runBeside('go', ['test', './...']);
const [nodeStatus] = await once(spawn(process.execPath, testing(testFilesIn(...HEADLESS)), { stdio: 'inherit' }), 'close');
const go = await goTests;
console.log(`\n${go.output}\nThe Node tests ${nodeStatus === 0 ? 'passed' : 'FAILED'}. The Go tests ${go.passed ? 'passed' : 'FAILED'}.`);
process.exitCode = nodeStatus === 0 && go.passed ? 0 : 1;
