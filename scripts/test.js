// The Go tests, the fixtures in wazero, and the host's tests against the same module.
import { run, testsIn } from './steps.js';

await import('./build.js');
run('go', ['test', './...']);
run('go', ['run', './scripts/buildwasm', '-tags', 'faults', '-o', 'build/faults.wasm']);
run(process.execPath, testsIn('extension/test/host'));
