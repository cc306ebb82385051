// `review-reader`: the same host code and module, without an editor.
import path from 'node:path';
import { parseArgs } from 'node:util';
import sample from '../../testdata/fixtures/sample/input.json';
import { builtFiles, Core } from '../core/core';
import { BadInput, type Call, type Handlers, messageOf } from '../core/protocol';
import { type Recording, replay } from '../core/replay';
import { errorCode } from '../system/bytes';
import { Programs } from '../system/programs';
import { environmentOf, readingHandlers } from '../system/system';

const USAGE = `Usage: review-reader [options]

Prints the open review comments of the current folder as a JSON array, at the lines where the code is now.

  --source S          all (default), local or pr
  --pr N              a pull request's number or URL, in place of the branch's
  --include-resolved  resolved comments too
  --file F            only comments on this file or folder
  --author A          only comments by this login
  --raw               the original bodies, and the items that are left out as noise
  --sample            run on a small bundled example
  --help              show this text

Notes go to standard error. Exit code: 0; 1 if a source failed (the rest is still printed); 2 for bad usage.
`;

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;
const EXIT_INTERRUPTED = 130;

function parse(args: string[]): { input: object; isSample: boolean; wantsHelp: boolean } {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  try {
    const { values: { sample: isSample = false, help: wantsHelp = false, 'include-resolved': includeResolved, ...rest } } = parseArgs({
      args,
      options: { source: text, pr: text, 'include-resolved': flag, file: text, author: text, raw: flag, sample: flag, help: { ...flag, short: 'h' } },
    });
    if (isSample && rest.pr !== undefined) throw new Error('--pr cannot go with --sample, which has one pull request.');
    return { input: { ...rest, includeResolved }, isSample, wantsHelp };
  } catch (error) {
    throw new BadInput(messageOf(error));
  }
}

async function surroundings(isSample: boolean): Promise<Pick<Call, 'environment'> & { handlers: Handlers }> {
  if (isSample) {
    const recording = sample as Recording;
    return { environment: recording.call.environment, handlers: replay(recording).handlers };
  }
  const folder = { name: path.basename(process.cwd()), path: process.cwd() };
  return { environment: await environmentOf([folder], [], process.env), handlers: readingHandlers(new Programs()) };
}

async function main(core: Core, signal: AbortSignal): Promise<number> {
  const { input, isSample, wantsHelp } = parse(process.argv.slice(2));
  if (wantsHelp) {
    process.stdout.write(USAGE);
    return 0;
  }
  const { environment, handlers } = await surroundings(isSample);
  const { value, notes, failed } = await core.run({ operation: 'read', input, options: { unbounded: true }, environment }, handlers, signal);
  process.stdout.write(`${JSON.stringify(value, undefined, 2)}\n`);
  if (isSample) notes.unshift('This is an example: a recorded Copilot review, a recorded gh reply, and files that were edited since.');
  for (const note of notes) console.error(note);
  return failed ? EXIT_FAILED : 0;
}

const interruption = new AbortController();
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => { interruption.abort(); });
process.stdout.on('error', (error) => { if (errorCode(error) !== 'EPIPE') throw error; });

const core = new Core(builtFiles(__dirname));
main(core, interruption.signal).catch((error: unknown) => {
  if (interruption.signal.aborted) return EXIT_INTERRUPTED;
  console.error(`review-reader: ${messageOf(error)}${error instanceof BadInput ? '\nSee review-reader --help.' : ''}`);
  return error instanceof BadInput ? EXIT_USAGE : EXIT_FAILED;
}).then((exitCode) => {
  process.exitCode = exitCode;
  return core.dispose();
}, () => undefined);
