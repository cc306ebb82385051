// Edits one table of a TOML file, and leaves every other character as it is.
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import type { SettingsFile } from './file';

function parse(file: SettingsFile, why?: string): AST.TOMLProgram {
  try {
    return parseTOML(file.text, { tomlVersion: 'latest' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw file.refusal(why ?? `it is not valid TOML (${error.message} on line ${error.lineNumber})`);
  }
}

export function tomlAt(file: SettingsFile, keys: string[]): unknown {
  return keys.reduce<unknown>((table, key) => (table as Record<string, unknown> | undefined)?.[key], getStaticTOMLValue(parse(file)));
}

export class TomlTable {
  constructor(private readonly file: SettingsFile, private readonly name: string[]) {
    if (this.get() !== undefined && !this.own()) throw file.refusal(`"${name.join('.')}" is not written as a table of its own, under [${name.join('.')}]`);
  }

  get(): Record<string, unknown> | undefined {
    this.parse();
    return tomlAt(this.file, this.name) as Record<string, unknown> | undefined;
  }

  set(key: string, value: string | string[]): void {
    if (JSON.stringify(this.get()?.[key]) === JSON.stringify(value)) return;
    if (!this.own()) this.file.text += `${this.file.text === '' ? '' : '\n'}[${this.name.join('.')}]\n`;
    const { body = [], range: [, end] = [0, 0] } = this.own() ?? {};
    // JSON's way of writing a string is also TOML's.
    const written = typeof value === 'string' ? JSON.stringify(value) : `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
    const entry = body.find((one) => getStaticTOMLValue(one.key).join('.') === key);
    if (entry) this.splice(...entry.value.range, written);
    else this.splice(this.lineEnd(end), this.lineEnd(end), `\n${key} = ${written}`);
    this.parse();
  }

  /** The tables inside it go too. */
  remove(): void {
    for (const { range: [start, end] } of this.tables().reverse()) {
      const before = this.file.text.slice(0, start);
      const after = this.file.text.slice(this.lineEnd(end) + 1);
      const hadGap = before.endsWith('\n\n') || after === '';
      this.file.text = (hadGap ? before.slice(0, -1) : before) + after;
    }
  }

  private tables(): AST.TOMLTable[] {
    return this.parse().body[0].body.filter((node): node is AST.TOMLTable => node.type === 'TOMLTable' && this.name.every((key, i) => node.resolvedKey[i] === key));
  }

  private own(): AST.TOMLTable | undefined {
    return this.tables().find(({ resolvedKey }) => resolvedKey.length === this.name.length);
  }

  private lineEnd(from: number): number {
    return `${this.file.text}\n`.indexOf('\n', from);
  }

  private splice(start: number, end: number, text: string): void {
    this.file.text = this.file.text.slice(0, start) + text + this.file.text.slice(end);
  }

  private parse(): AST.TOMLProgram {
    return parse(this.file, this.file.hasChanged ? `[${this.name.join('.')}] cannot be added to it` : undefined);
  }
}
