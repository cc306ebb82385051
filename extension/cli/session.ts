// One command's use of the toolbox and of the terminal.
import type { Core } from '../core/core';
import type { Options, Result } from '../core/protocol';
import { withHeadStart } from '../system/head-start';
import type { Job } from '../toolbox/job';
import { type Tool, workFor } from '../toolbox/tool';
import { type Client, Toolbox } from '../toolbox/toolbox';
import { loadBundle } from './bundles';
import { printableJson, printableLines } from './printable';
import { COMMAND_LINE, sampleClient, terminalClient } from './terminal';
import type * as Text from './text/index';
import type { Invocation } from './usage';

const forPeople = (): typeof Text => loadBundle('text') as typeof Text;

export class Session {
  readonly wantsText: boolean;
  readonly canAsk = process.stdin.isTTY && process.stderr.isTTY;
  /** For work beside the command's own. Only the first call of each toolbox gets a head start. */
  readonly newToolbox: () => Toolbox;
  private readonly toolbox: Toolbox;
  /** Scripts rely on the command without a subcommand, so it behaves the same on a terminal. */
  private readonly isBare: boolean;

  constructor(core: Core, { name, flags }: Invocation, readonly signal: AbortSignal) {
    this.isBare = name === 'bare';
    this.wantsText = !this.isBare && !flags.json && (flags.text === true || process.stdout.isTTY);
    const wording = this.isBare ? {} : { commandLine: COMMAND_LINE, printsText: this.wantsText };
    const client: Client = { ...flags.sample ? sampleClient() : terminalClient(flags.trust), wording };
    this.newToolbox = () => new Toolbox(flags.sample ? core : withHeadStart(core), client);
    this.toolbox = this.newToolbox();
  }

  /** Runs a tool, and shows progress meanwhile. */
  async run<Value>(tool: Job & Pick<Tool, 'doing' | 'variant'>, input: object, options?: Options): Promise<Result<Value>> {
    const showsProgress = !this.isBare && process.stderr.isTTY;
    const progress = showsProgress ? new (forPeople()).Progress(process.stderr, `${workFor(tool, input).doing}…`) : undefined;
    try {
      const onProgress = (message: string): void => progress?.say(message);
      return await this.toolbox.run<Value>(tool, input, { signal: this.signal, options: { unbounded: true, ...options }, onProgress });
    } finally {
      progress?.end();
    }
  }

  /** Asks about a write that the core will not make without a person. With nobody to ask, the core refuses it. */
  async confirm(tool: Tool, input: object): Promise<boolean> {
    if (!this.canAsk) return true;
    const question = await this.toolbox.question(tool, input, { signal: this.signal });
    return !question || this.ask((text) => text.markdown(question.fenced ?? question.markdown), question.title);
  }

  ask(shown: (renderer: Text.Renderer) => string[], question: string): Promise<boolean> {
    return forPeople().ask(shown(new (forPeople()).Renderer(process.stderr)), question, this.signal);
  }

  print({ value, notes }: Result, asText: (renderer: Text.Renderer) => string[]): Promise<void> {
    return this.printLines(this.wantsText ? asText(new (forPeople()).Renderer(process.stdout)) : [printableJson(value)], notes);
  }

  async printLines(output: string[], notes: string[]): Promise<void> {
    // Where both streams go into one pipe, a note must not land in the middle of a long output.
    await new Promise((resolve) => process.stdout.write(`${output.join('\n')}\n`, resolve));
    const said = notes.flatMap(printableLines);
    if (said.length === 0) return;
    const lines = this.wantsText && process.stderr.isTTY ? new (forPeople()).Renderer(process.stderr).notes(said) : said;
    process.stderr.write(`${lines.join('\n')}\n`);
  }
}
