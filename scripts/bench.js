// Every benchmark in one run. With a folder as its argument, it also measures on the public data in that folder.
import path from 'node:path';
import { runOffline, setUp } from './real-programs.js';
import { run } from './steps.js';

/** @param {string} file @returns {string[]} */
const corpus = (file) => process.argv[2] ? ['-corpus', path.resolve(process.env.INIT_CWD ?? '', process.argv[2], file)] : [];

setUp();
run('go', ['run', './bench/mapping', ...corpus('moved-lines.json.gz')]);
if (process.argv[2]) run('go', ['run', './bench/bodies', ...corpus('bot-comments.jsonl.gz')]);
if (process.argv[2]) run('go', ['run', './bench/patches', ...corpus('bot-comments.jsonl.gz')]);
if (process.argv[2]) run('go', ['run', './bench/logs', ...corpus('failed-jobs.jsonl.gz')]);
run('go', ['run', './bench/compare', ...corpus('failed-jobs.jsonl.gz')]);
run(process.execPath, ['--import', 'tsx', 'bench/origin/main.ts']);
run(process.execPath, ['--import', 'tsx', 'bench/origin/change.ts']);
run(process.execPath, ['--import', 'tsx', 'bench/since/main.ts']);
run('go', ['run', './bench/weakening']);
run(process.execPath, ['--import', 'tsx', 'bench/size/main.ts']);
run(process.execPath, ['--expose-gc', '--import', 'tsx', 'bench/speed/module.ts']);
run(process.execPath, ['--import', 'tsx', 'bench/speed/hook.ts']);
runOffline(['--import', 'tsx', 'bench/speed/terminal.ts']);
runOffline(['--import', 'tsx', 'bench/speed/closings.ts']);
runOffline(['--import', 'tsx', 'bench/speed/logs.ts']);
runOffline(['--import', 'tsx', 'bench/speed/cost.ts']);
runOffline(['--import', 'tsx', 'bench/speed/inbox.ts']);
runOffline(['--import', 'tsx', 'bench/speed/editor.ts']);
