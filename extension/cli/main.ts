// `review-reader`: the same host code and module, without an editor.
import { builtFiles, Core } from '../core/core';
import { BadInput, messageOf } from '../core/protocol';
import type * as Mcp from '../mcp/server';
import { errorCode } from '../system/bytes';
import { loadBundle } from './bundles';
import { COMMANDS, EXIT } from './commands';
import { printableLines } from './printable';
import { Session } from './session';
import { setUp } from './setup';
import { parse } from './usage';

const args = process.argv.slice(2);

async function main(signal: AbortSignal): Promise<number> {
  const invocation = parse(args);
  if (!invocation) return EXIT.ok;
  const { name, flags } = invocation;
  if (name === 'mcp') {
    const { directory, path: morePath } = flags as { directory?: string; path?: string };
    await (loadBundle('mcp') as typeof Mcp).serve({ dist: __dirname, directory, morePath, isReadOnly: flags.readOnly === true, trusted: flags.trust }, signal);
    return EXIT.ok;
  }
  if (name === 'hook') return EXIT.ok; // start.ts runs it, and leaves only its help to this file
  const core = new Core({ ...builtFiles(__dirname), isForOneCommand: true });
  try {
    return await { ...COMMANDS, setup: setUp }[name](new Session(core, invocation, signal), invocation);
  } finally {
    await core.dispose();
  }
}

function complain(error: unknown): number {
  const [first = ''] = args;
  const say = (message: string): void => { console.error(printableLines(`review-reader: ${message}`).join('\n')); };
  if (interruption.signal.aborted) {
    if (first === 'apply' || first === 'resolve') say('Interrupted. Some items may be done, and it is safe to repeat the command.');
    return EXIT.interrupted;
  }
  const command = first === 'mcp' || first === 'setup' || first !== 'bare' && Object.hasOwn(COMMANDS, first) ? `${first} ` : '';
  say(`${messageOf(error)}${error instanceof BadInput ? `\nSee review-reader ${command}--help.` : ''}`);
  return error instanceof BadInput ? EXIT.usage : EXIT.failed;
}

const interruption = new AbortController();
// A second signal must not end a write that has begun either. Under npx, one Ctrl-C arrives twice.
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => { interruption.abort(); });
// `| head` closes the pipe, and a closed terminal gives EIO. A write that has begun must still end well.
for (const stream of [process.stdout, process.stderr]) stream.on('error', (error) => { if (!['EPIPE', 'EIO'].includes(errorCode(error) ?? '')) throw error; });

// process.exit would cut output that a pipe has not taken yet.
void main(interruption.signal).catch(complain).then((exitCode) => { process.exitCode = interruption.signal.aborted ? EXIT.interrupted : exitCode; });
