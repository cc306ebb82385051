// `review-reader`: the same host code and module, without an editor.
import { parseArgs } from 'node:util';
import { builtFiles, Core } from '../core/core';
import { BadInput, messageOf } from '../core/protocol';
import { errorCode } from '../system/bytes';
import { withHeadStart } from '../system/head-start';
import { Toolbox } from '../toolbox/toolbox';
import { TOOLS } from '../toolbox/tools';
import { helpOf, inputOf, optionsOf } from './flags';
import { serveMcp } from './mcp';
import { sampleDoor, terminalDoor } from './terminal';

const USAGE = `Usage: review-reader [options]

Prints the open review comments of the current folder as a JSON array, at the lines where the code is now.

${helpOf(TOOLS.reviewComments)}
  --trust LOGIN       do not mark this login's comments untrusted; may be repeated
  --sample            run on a small bundled example
  --help              show this text

Notes go to standard error. Exit code: 0; 1 if a source failed (the rest is still printed); 2 for bad usage.
`;

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;
const EXIT_INTERRUPTED = 130;

function parse(args: string[]): { input: object; trusted?: string[]; isSample: boolean; wantsHelp: boolean } {
  try {
    const { values } = parseArgs({ args, options: { ...optionsOf(TOOLS.reviewComments), trust: { type: 'string', multiple: true }, sample: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } } });
    const input = inputOf(TOOLS.reviewComments, values);
    if (values.sample && input.pr !== undefined) throw new Error('--pr cannot go with --sample, which has one pull request.');
    return { input, trusted: values.trust, isSample: values.sample === true, wantsHelp: values.help === true };
  } catch (error) {
    throw new BadInput(messageOf(error));
  }
}

async function main(core: Core, signal: AbortSignal): Promise<number> {
  if (process.argv[2] === 'mcp') {
    const { values } = parseArgs({ args: process.argv.slice(3), options: { 'read-only': { type: 'boolean' }, directory: { type: 'string' }, trust: { type: 'string', multiple: true } } });
    await serveMcp({ dist: __dirname, directory: values.directory, isReadOnly: values['read-only'] === true, trusted: values.trust ?? [] }, signal);
    return 0;
  }
  const { input, trusted, isSample, wantsHelp } = parse(process.argv.slice(2));
  if (wantsHelp) {
    process.stdout.write(USAGE);
    return 0;
  }
  const toolbox = new Toolbox(isSample ? core : withHeadStart(core), isSample ? sampleDoor() : terminalDoor(trusted));
  const { value, notes, failed } = await toolbox.run(TOOLS.reviewComments, input, { signal, options: { unbounded: true } });
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
  if (isSample) notes.unshift('This is an example: a recorded Copilot review, a recorded gh reply, and files that were edited since.');
  for (const note of notes) console.error(note);
  return failed ? EXIT_FAILED : 0;
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => { interruption.abort(); });
process.stdout.on('error', (error) => { if (errorCode(error) !== 'EPIPE') throw error; });

const core = new Core({ ...builtFiles(__dirname), isForOneCommand: true });
main(core, interruption.signal).catch((error: unknown) => {
  if (interruption.signal.aborted) return EXIT_INTERRUPTED;
  console.error(`review-reader: ${messageOf(error)}${error instanceof BadInput ? '\nSee review-reader --help.' : ''}`);
  return error instanceof BadInput ? EXIT_USAGE : EXIT_FAILED;
}).then((exitCode) => {
  process.exitCode = exitCode;
  return core.dispose();
}, () => undefined);
