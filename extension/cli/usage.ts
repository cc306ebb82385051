// The commands, their flags and their help.
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { BadInput } from '../core/protocol';
import { TOOLS } from '../toolbox/tools';
import { optionsOf, type Values, withCommas } from './flags';

export type CommandName = 'bare' | 'list' | 'status' | 'review' | 'apply' | 'resolve' | 'report' | 'inbox' | 'accept' | 'mcp' | 'setup' | 'hook';

export interface Flags extends Values { trust?: string[]; json?: boolean; text?: boolean; sample?: boolean }

export interface Invocation { name: CommandName; ids: string[]; flags: Flags }

interface Usage { summary: string; ids?: [syntax: string, help: string]; options: Option[]; examples: string[]; exitCodes: string }

/** These print no tool's result. */
const WITHOUT_RESULT = ['mcp', 'setup', 'hook'];

const trustOption = (): Option => new Option('--trust <LOGIN>', 'Do not mark this login\'s comments untrusted. May be repeated.').argParser(withCommas);

const pathOption = (): Option => new Option('--path <FOLDERS>', 'More folders in which to look for git and gh, written like PATH.');

const readOptions = (): Option[] => [
  ...optionsOf(TOOLS.reviewComments, { file: 'Only comments on this file or folder.', limit: 'The most comments to print. Default: all.' }),
  new Option('--sample', 'Run on a small bundled example.'),
];

/** Commander would keep only the last value. In `resolve A --reply x B --reply y`, both comments would get the second reply. */
function refuseRepeats(option: Option): Option {
  if (!option.required || option.parseArg) return option;
  return option.argParser((typed: string, earlier?: string) => {
    const cure = option.long === '--reply' ? '; --items takes a reply for each comment' : '';
    if (earlier !== undefined && earlier !== typed) throw new InvalidArgumentError(`It may be given only once, and was '${earlier}' already${cure}.`);
    return typed;
  });
}

const PULL: Usage['ids'] = ['[PR]', 'The pull request\'s number or URL, as with --pr. Default: that of the branch.'];

/** `status 22` is `status --pr 22`. */
function withPull(flags: Flags, pr: unknown): Flags {
  if (pr === undefined) return flags;
  if (flags.pr !== undefined && flags.pr !== pr) throw new BadInput('The pull request is named twice; give it once, with or without --pr.');
  return { ...flags, pr };
}

const BARE_HELP = `
Without a command it prints the comments as a JSON array, and takes the flags of list.
--help after a command shows its flags, and --version shows the version.`;

const ITEM = TOOLS.resolveComments.inputs.items.items.properties;

const READ_EXIT_CODES = '0, or 1 if a source failed (the rest is still printed)';
const WRITE_EXIT_CODES = '0, or 1 if any item failed';

function subcommands(): Record<Exclude<CommandName, 'bare'>, Usage> {
  return {
    list: {
      summary: TOOLS.reviewComments.summary,
      ids: PULL,
      options: readOptions(),
      examples: ['list --unanswered --context', 'list --source checks', 'list 22 --since 7d'],
      exitCodes: READ_EXIT_CODES,
    },
    status: {
      summary: TOOLS.reviewStatus.summary,
      ids: PULL,
      options: [
        ...optionsOf(TOOLS.reviewStatus, { follow: 'Say that an agent means to take the pull request to ready, within a budget of rounds. It lasts four hours.' }),
        new Option('--no-follow', 'End that.'),
      ],
      examples: ['status 22', 'status --wait 600', 'status --describe --follow', 'status --settle'],
      exitCodes: '0 if ready or merged, 8 if waiting, 1 if unknown, and 3 for any other state',
    },
    review: {
      summary: 'Ask for a review of the pushed commit on GitHub, and wait for the bots',
      ids: PULL,
      options: [
        ...optionsOf(TOOLS.reviewStatus, {}, ['pr']),
        ...optionsOf(TOOLS.startReview, { reviewers: TOOLS.startReview.inputs.reviewers.description.replace(/^.*?:/, 'Whom to ask; may be repeated:') }, ['reviewers']),
        new Option('--no-wait', 'Return as soon as they have been asked.'),
      ],
      examples: ['review --reviewer copilot --reviewer maya', 'review 22'],
      exitCodes: '0, or 1 if the review failed or did not come in time',
    },
    apply: {
      summary: TOOLS.applySuggestions.summary,
      ids: ['<ID...>', 'Ids from `review-reader list`.'],
      options: [],
      examples: ['apply pr:2710435 pr:2710502'],
      exitCodes: WRITE_EXIT_CODES,
    },
    resolve: {
      summary: TOOLS.resolveComments.summary,
      ids: ['[ID...]', 'Ids from `review-reader list`. Without any, --reply is posted as a plain comment.'],
      options: [
        new Option('--reply <TEXT>', `${ITEM.reply.description} It is public, and under your name.`),
        new Option('--keep-open', 'Reply without resolving.'),
        new Option('--reopen', 'Reopen resolved comments.'),
        new Option('--outcome <WORD>', ITEM.outcome.description),
        new Option('--commit <HASH>', ITEM.commit.description),
        new Option('--older', 'Note all the older comments that were read, with no reply.').conflicts(['reply', 'keepOpen', 'reopen', 'commit', 'items']),
        new Option('--items <FILE>', 'A JSON array of {id, reply, resolve, reopen, outcome, commit, older}, or - for standard input.')
          .conflicts(['reply', 'keepOpen', 'reopen', 'outcome', 'commit']),
        ...optionsOf(TOOLS.resolveComments, {}, ['pr']),
      ],
      examples: ['resolve pr:2710435 --outcome fixed --commit 5e1f0c2 --reply "Fixed in 5e1f0c2."', 'resolve --items replies.json'],
      exitCodes: WRITE_EXIT_CODES,
    },
    report: {
      summary: TOOLS.reviewReport.summary,
      ids: PULL,
      options: optionsOf(TOOLS.reviewReport, {
        mine: 'As a reviewer: what became of your comments, and what the author has changed since your last review.',
        file: 'With --mine, the diff of only this file or folder.',
        markdown: 'Print Markdown, to paste into a message.',
      }),
      examples: ['report', 'report 22 --since 12h --markdown', 'report 31 --mine'],
      exitCodes: '0, or 1 if something could not be read',
    },
    inbox: {
      summary: TOOLS.reviewInbox.summary,
      options: optionsOf(TOOLS.reviewInbox),
      examples: ['inbox', 'inbox --everywhere --wait 3600'],
      exitCodes: '0, or 8 if a wait has ended with no news, or 1 if something could not be read (the rest is still printed)',
    },
    accept: {
      summary: 'Sign off on what the pull request would be merged in spite of; it asks on a terminal, and refuses anywhere else',
      ids: ['[ID...]', 'Ids of waivers, from `review-reader status`. Default: all.'],
      options: optionsOf(TOOLS.reviewStatus, {}, ['pr']),
      examples: ['accept', 'accept pr:2710435'],
      exitCodes: '0, or 1 if a waiver that was named or shown is not accepted',
    },
    mcp: {
      summary: 'Serve the tools to an MCP client on standard input and output',
      options: [
        new Option('--read-only', 'Offer only the tools that change nothing.'),
        new Option('--directory <D>', 'The repository. Default: CLAUDE_PROJECT_DIR, or else the current folder.'),
        pathOption(),
      ],
      examples: ['mcp --read-only'],
      exitCodes: '0 when the input closes',
    },
    setup: {
      summary: 'Give your coding agents the MCP server, the skill and the hook',
      ids: ['[CLIENT...]', 'claude, codex, gemini or copilot. Default: each that is on the PATH, or was set up before.'],
      options: [new Option('--remove', 'Take them away again.'), new Option('--check', 'Change nothing, and say whether each would work.').conflicts('remove')],
      examples: ['setup', 'setup --check', 'setup codex --remove'],
      exitCodes: '0, or 1 if a client could not be set up, or if --check has found a fault',
    },
    hook: {
      summary: 'Keep an agent going while it follows a pull request; `setup` has your agents run this',
      ids: ['<EVENT>', 'stop, when a turn ends, or asked, after a call of a tool. The client\'s JSON comes on standard input.'],
      options: [new Option('--timeout <SECONDS>', 'How long the client lets the hook run. Default: 30.'), pathOption(), new Option('--gh <PROGRAM>', 'The gh to run.')],
      examples: ['hook stop --timeout 600'],
      exitCodes: 'always 0',
    },
  };
}

function describe(command: Command, { ids, options, examples, exitCodes }: Omit<Usage, 'summary'>): Command {
  if (ids) command.argument(...ids);
  const showsComments = !['setup', 'hook'].includes(command.name());
  for (const option of showsComments ? [...options, trustOption()] : options) command.addOption(refuseRepeats(option));
  const lines = examples.map((example) => `  review-reader ${example}`);
  return command.addHelpText('after', `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.join('\n')}\n\nExit code: ${exitCodes}.${command.name() === 'hook' ? '' : '\nBad usage gives 2.'}`);
}

/** Commander would take `--reply --keep-open` as a reply, and that would be posted. */
function rejectFlagAsValue({ options }: Command, args: string[]): void {
  for (const [i, arg] of args.entries()) {
    const next = args[i + 1] ?? '';
    if (options.some(({ long, required }) => required && long === arg) && /^--[a-z][a-z-]*(=|$)/.test(next)) {
      throw new BadInput(`${arg} needs a value. If ${next} is the value, write ${arg}=${next}.`);
    }
  }
}

/** Returns nothing if the help or the version was asked for, and has been printed. */
export function parse(args: string[]): Invocation | undefined {
  let invocation: Invocation | undefined;
  const choose = (name: CommandName, command: Command, pr?: string): void => {
    rejectFlagAsValue(command, args);
    invocation = { name, ids: command.args.flatMap((typed) => withCommas(typed)), flags: withPull(command.opts(), pr) };
  };

  const program = new Command('review-reader').exitOverride().enablePositionalOptions().configureOutput({ outputError: () => undefined })
    .helpOption('-h, --help', 'Show this text.').helpCommand('help [command]', 'Show the flags of a command')
    .usage('<command> [flags]').description('Reads and answers the review of a pull request, at the lines where the code is now. '
      + 'A command prints text on a terminal, and JSON when it is piped. Notes go to standard error.');
  for (const [name, usage] of Object.entries(subcommands())) {
    const command = describe(program.command(name).description(usage.summary), usage)
      .addOption(new Option('--json', 'Print JSON, on a terminal too.').conflicts('text').hideHelp(WITHOUT_RESULT.includes(name)))
      .addOption(new Option('--text', 'Print text for people, when piped too.').hideHelp(WITHOUT_RESULT.includes(name)));
    command.action(() => {
      if (Object.keys(program.opts()).length > 0) throw new BadInput(`Put the flags after the command: review-reader ${name} ${args[0] ?? ''} …`);
      choose(name as CommandName, command, usage.ids === PULL ? command.args[0] : undefined);
    });
  }
  program.configureHelp({ visibleOptions: () => [] }).addHelpText('after', BARE_HELP);
  describe(program, { options: readOptions(), examples: ['list', 'status --wait 600', '--unanswered > comments.json'], exitCodes: READ_EXIT_CODES })
    .version(version, '--version', 'Show the version.').allowExcessArguments().action(() => {
      const [stray] = program.args;
      if (stray !== undefined) throw new BadInput(`'${stray}' is not a command; the commands are ${program.commands.map((command) => command.name()).join(', ')}.`);
      choose('bare', program);
    });

  try {
    program.parse(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw new BadInput(error.code === 'commander.help' ? 'There is no such command.' : error.message.replace(/^error: /, ''), { cause: error });
  }
  return invocation;
}
