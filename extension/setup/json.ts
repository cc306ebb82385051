// Edits JSON that may have comments. jsonc-parser's own `modify` lays the neighbours out anew and deletes comments beside
// what it removes. Here, removing what was added gives back the text as it was.
import { createScanner, findNodeAtLocation, getNodeValue, type JSONPath, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { SettingsFile } from './file';

export class Json {
  constructor(private readonly file: SettingsFile) {
    const root = this.nodeAt([]);
    if (root) this.refuseRepeatedKeys(root);
  }

  get(path: JSONPath): unknown {
    const node = this.nodeAt(path);
    return node && JSON.parse(JSON.stringify(getNodeValue(node))); // with the usual prototype
  }

  /** Makes the objects on the way. */
  set(path: JSONPath, value: unknown): void {
    if (this.file.text.trim() === '') this.file.text = '{}\n';
    const [above, key = ''] = [path.slice(0, -1), path.at(-1)];
    const [parent, node] = [this.nodeAt(above), this.nodeAt(path)];
    if (node) {
      if (JSON.stringify(getNodeValue(node)) !== JSON.stringify(value)) this.splice(node.offset, node.offset + node.length, this.written(value, path.length));
    } else if (!parent) {
      if (above.length === 0) throw this.file.refusal('it holds no settings');
      this.set(above, { [key]: value });
    } else if (parent.type !== 'object') {
      throw this.file.refusal(`${above.length > 0 ? `its "${above.join('.')}"` : 'what it holds'} is not an object`);
    } else {
      const end = parent.children?.length ? ',' : this.newLine(above.length);
      this.splice(parent.offset + 1, parent.offset + 1, `${this.newLine(path.length)}${JSON.stringify(key)}: ${this.written(value, path.length)}${end}`);
    }
  }

  /** Sets those keys that an object does not have yet. */
  fill(path: JSONPath, defaults: object): void {
    const lacking = Object.entries(defaults).filter(([key]) => this.get([...path, key]) === undefined);
    for (const [key, value] of lacking.reverse()) this.set([...path, key], value);
  }

  append(path: JSONPath, value: unknown): void {
    const list = this.nodeAt(path);
    if (!list) return this.set(path, [value]);
    if (list.type !== 'array') throw this.file.refusal(`its "${path.join('.')}" is not a list`);
    const last = list.children?.at(-1);
    const at = last ? last.offset + last.length : list.offset + 1;
    const member = this.newLine(path.length + 1) + this.written(value, path.length + 1);
    this.splice(at, at, last ? `,${member}` : member + this.newLine(path.length));
  }

  /** Also removes each container that this leaves with nothing in it, not even a comment. */
  remove(path: JSONPath): void {
    const node = this.nodeAt(path);
    if (!node) return;
    const member = node.parent?.type === 'property' ? node.parent : node;
    const previous = member.parent?.children?.[member.parent.children.indexOf(member) - 1];
    const [commaAfter, commaBefore] = [this.commaAfter(member), previous && this.commaAfter(previous)];
    if (commaAfter !== undefined) this.splice(commaAfter, commaAfter + 1, '');
    const before = this.file.text.slice(0, member.offset);
    const followsComment = /\/\/.*$/.test(before.trimEnd()) && !/^[ \t]*\n/.test(this.file.text.slice(member.offset + member.length));
    this.splice(followsComment ? member.offset : before.trimEnd().length, member.offset + member.length, '');
    if (commaAfter === undefined && commaBefore !== undefined) this.splice(commaBefore, commaBefore + 1, '');

    const above = path.slice(0, -1);
    const { offset = 0, length = 0 } = this.nodeAt(above) ?? {};
    if (above.length > 0 && /^[[{]\s*[\]}]$/.test(this.file.text.slice(offset, offset + length))) this.remove(above);
    if (/^\s*\{\s*\}\s*$/.test(this.file.text)) this.file.text = '';
  }

  private get indent(): string {
    return /^[ \t]+(?=")/m.exec(this.file.text)?.[0] ?? '  ';
  }

  private written(value: unknown, depth: number): string {
    return JSON.stringify(value, undefined, this.indent).replaceAll('\n', this.newLine(depth));
  }

  private newLine(depth: number): string {
    return `\n${this.indent.repeat(depth)}`;
  }

  /** A client reads the last of two, and an edit would reach the first. */
  private refuseRepeatedKeys({ type, children = [] }: Node): void {
    const keys = new Set<unknown>();
    for (const child of children) {
      const key: unknown = child.children?.[0]?.value;
      if (type === 'object' && keys.has(key)) throw this.file.refusal(`the key ${JSON.stringify(key)} stands twice, the second time on line ${this.lineOf(child.offset)}`);
      keys.add(key);
      this.refuseRepeatedKeys(child);
    }
  }

  private lineOf(offset: number): number {
    return this.file.text.slice(0, offset).split('\n').length;
  }

  private splice(start: number, end: number, text: string): void {
    this.file.text = this.file.text.slice(0, start) + text + this.file.text.slice(end);
  }

  private commaAfter({ offset, length }: Node): number | undefined {
    const scanner = createScanner(this.file.text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return this.file.text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
  }

  private nodeAt(path: JSONPath): Node | undefined {
    const errors: ParseError[] = [];
    const root = parseTree(this.file.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first) throw this.file.refusal(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${this.lineOf(first.offset)})`);
    return root && findNodeAtLocation(root, path);
  }
}
