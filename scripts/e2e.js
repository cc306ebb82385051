// The tests that need real gh and real VS Code. With --record, they also rewrite the fixtures.
import { programs, runOffline, setUp } from './real-programs.js';
import { run, testsIn } from './steps.js';

const isRecording = process.argv.includes('--record');
/** @type {Record<string, string>} */
const recording = isRecording ? { RECORD_FIXTURES: '1' } : {};

setUp();
runOffline(testsIn('extension/test/gh'), { TEST_GH: `${programs}/distribution/usr/bin/gh` });
runOffline(testsIn('extension/test/gh'), recording);
runOffline(['--test-concurrency=1', ...testsIn('extension/test/editor')], recording);
if (isRecording) {
  run(process.execPath, testsIn('extension/test/host').filter((arg) => !/fixtures|faults|cli/.test(arg)), { env: { ...process.env, ...recording } });
  run('go', ['test', './wasm', '-run', 'TestFixtures', '-update']);
}
