// A tool's inputs as flags: `includeResolved` is --include-resolved, and a list takes commas.
import { Option } from 'commander';
import { BadInput } from '../core/protocol';
import type { Schema, Tool } from '../toolbox/tool';
import { ALL_TOOLS } from '../toolbox/tools';

/** What commander parsed, by the camel-case name of each flag. */
export type Values = Record<string, unknown>;

const RENAMED: Record<string, string> = { waitSeconds: 'wait', reviewers: 'reviewer' };
const PLACEHOLDERS: Record<string, string> = {
  pr: 'N', limit: 'N', file: 'PATH', author: 'LOGIN', ids: 'A,B', since: 'TIME', waitSeconds: 'SECONDS', reviewers: 'LOGIN',
  minSeverity: 'LEVEL', maxRounds: 'N',
};

function flagOf(input: string): string {
  return `--${RENAMED[input] ?? input.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function withCommas(typed: string, earlier: string[] = []): string[] {
  return [...earlier, ...typed.split(',').map((item) => item.trim())];
}

/** `help` replaces the table's description of an input, where that speaks of what a terminal lacks. */
export function optionsOf({ inputs }: Tool, help: Record<string, string> = {}, names = Object.keys(inputs)): Option[] {
  return Object.entries(inputs).filter(([name]) => names.includes(name)).map(([name, { type, description = '' }]) => {
    const value = type === 'boolean' ? '' : ` <${PLACEHOLDERS[name] ?? name.toUpperCase()}>`;
    const option = new Option(flagOf(name) + value, help[name] ?? description);
    return type === 'array' ? option.argParser(withCommas) : option;
  });
}

/** The core checks the values, so one that is not of its type goes to it as it was typed. */
function valueOf(name: string, typed: unknown, { type }: Schema): unknown {
  if (typeof typed !== 'string') return typed;
  if (/^0+$/.test(typed) && ['pr', 'limit', 'maxRounds'].includes(name)) throw new BadInput(`${flagOf(name)} must be 1 or more.`); // a tool would take it for null
  return type === 'integer' && /^\d+$/.test(typed) ? Number(typed) : typed;
}

export function inputOf({ inputs }: Tool, values: Values): Values {
  return Object.fromEntries(Object.entries(inputs).map(([name, schema]) => [name, valueOf(name, values[RENAMED[name] ?? name], schema)]));
}

/** Each input's flag, for messages to name. One that says `file` means a comment's field, and `items` is the content of a file. */
export const FLAG_OF = Object.fromEntries([...ALL_TOOLS.flatMap(([, tool]) => Object.keys(tool.inputs)), 'outcome']
  .filter((name) => name !== 'file' && name !== 'items')
  .map((name) => [name, flagOf(name)]));
