// A tool's inputs as flags: `includeResolved` is --include-resolved, and a list takes commas.
import type { ParseArgsConfig } from 'node:util';
import { BadInput } from '../core/protocol';
import type { Schema, Tool } from '../toolbox/tool';

export function flagOf(input: string): string {
  return input.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function optionsOf({ inputs }: Tool): NonNullable<ParseArgsConfig['options']> {
  return Object.fromEntries(Object.entries(inputs).map(([name, { type }]) => [flagOf(name), { type: type === 'boolean' ? type : 'string' }]));
}

/** The core checks the values, so one that is not of its type goes to it as it was typed. */
function valueOf(flag: string, typed: unknown, { type }: Schema): unknown {
  if (typeof typed !== 'string') return typed;
  if (typed === '0' && (flag === 'pr' || type === 'integer')) throw new BadInput(`--${flag} must be 1 or more.`); // a tool would take it for null
  if (type === 'array') return typed.split(',').map((item) => item.trim());
  return type === 'integer' && /^\d+$/.test(typed) ? Number(typed) : typed;
}

export function inputOf({ inputs }: Tool, values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(inputs).map(([name, schema]) => [name, valueOf(flagOf(name), values[flagOf(name)], schema)]));
}

export function helpOf({ inputs }: Tool): string {
  return Object.entries(inputs).map(([name, { type, description }]) =>
    `  ${`--${flagOf(name)}${type === 'boolean' ? '' : ' VALUE'}`.padEnd(20)}${description ?? ''}`).join('\n');
}
