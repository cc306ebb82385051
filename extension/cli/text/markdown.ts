// Lays Markdown out for a terminal. The core has rewritten any HTML, and made the line breaks explicit.
import MarkdownIt, { type Token } from 'markdown-it';
import stringWidth from 'string-width';
import { printable, printableLines } from '../printable';
import type { Screen } from './screen';

// Every link is only printed, so none needs to be refused or respelled.
const parser = Object.assign(new MarkdownIt(), { validateLink: () => true, normalizeLink: (url: string) => url, normalizeLinkText: (url: string) => url });

/** A token with all that stands between it and its closing token. */
interface Branch { token: Token; children: Branch[] }

function nested(tokens: Token[]): Branch[] {
  const open: Branch[][] = [[]];
  for (const token of tokens) {
    const branch = { token, children: nested(token.children ?? []) };
    if (token.nesting >= 0) open.at(-1)?.push(branch);
    if (token.nesting > 0) open.push(branch.children);
    if (token.nesting < 0) open.pop();
  }
  return open[0] ?? [];
}

/** Shows all of a text. Prose is wrapped; code and tables are not. */
export function markdownLines(source: string, screen: Screen, indent: string): string[] {
  return new Layout(screen).blocks(nested(parser.parse(printableLines(source).join('\n'), {})), stringWidth(indent)).map((line) => (indent + line).trimEnd());
}

export function diffLine(line: string, { colours: { dim, green, red } }: Screen): string {
  return (line.startsWith('+') ? green : line.startsWith('-') ? red : dim)(line);
}

class Layout {
  constructor(private readonly screen: Screen) {}

  /** `margin` is the width of what will stand before each line. */
  blocks(branches: Branch[], margin: number): string[] {
    // The paragraphs of a tight list are hidden, and get no blank line.
    return branches.flatMap((branch, i) => [...i > 0 && !branches[i - 1]?.token.hidden ? [''] : [], ...this.block(branch, margin)]);
  }

  private block({ token, children }: Branch, margin: number): string[] {
    const { screen, screen: { colours: { bold, dim } } } = this;
    const wrapped = (style: (line: string) => string = String): string[] => this.inline(children).split('\n').flatMap((line) => screen.wrapWithin(style(line), margin));
    switch (token.type) {
      case 'heading_open':
        return wrapped(bold);
      case 'blockquote_open':
        return this.blocks(children, margin + 2).map((line) => `${dim('>')} ${line}`);
      case 'bullet_list_open':
      case 'ordered_list_open':
        return children.flatMap((item, i) => {
          const marker = token.tag === 'ul' ? '• ' : `${Number(token.attrGet('start') ?? 1) + i}. `;
          const [first = '', ...rest] = this.blocks(item.children, margin + marker.length);
          return [marker + first, ...rest.map((line) => ' '.repeat(marker.length) + line)];
        });
      case 'fence':
      case 'code_block':
        return this.code(token);
      case 'table_open':
        return this.table(children.flatMap((part) => part.children));
      case 'hr':
        return [dim('───')];
      default:
        return wrapped();
    }
  }

  private code({ info, content }: Token): string[] {
    const { dim } = this.screen.colours;
    const lines = content.replace(/\n$/, '').split('\n').map((line) => info === 'diff' ? diffLine(line, this.screen) : line);
    return [...info && info !== 'text' ? [dim(`╭ ${info}`)] : [], ...lines.map((line) => `${dim('│')} ${line}`)];
  }

  private table(branches: Branch[]): string[] {
    const { bold } = this.screen.colours;
    const rows = branches.map(({ children }) => children.map((cell) => this.inline(cell.children)));
    const widths = (rows[0] ?? []).map((_, column) => rows.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? '')), 0));
    const WIDEST_PADDING = 40; // one long cell must not push all the others off the screen
    return rows.map((row, i) => row.map((cell, column) =>
      (i === 0 ? bold(cell) : cell) + ' '.repeat(Math.max(Math.min(widths[column] ?? 0, WIDEST_PADDING) - stringWidth(cell), 0))).join('  ').trimEnd());
  }

  /** An entity can stand for a control character, so the texts are made printable again. */
  private inline(branches: Branch[]): string {
    const { bold, cyan, dim, italic } = this.screen.colours;
    return branches.map(({ token, children }) => {
      const inner = this.inline(children);
      const target = printable([token.attrGet('href') ?? token.attrGet('src'), token.attrGet('title')].filter(Boolean).join(' '));
      switch (token.type) {
        case 'inline': return inner;
        case 'strong_open': return bold(inner);
        case 'em_open': return italic(inner);
        case 's_open': return `~~${inner}~~`; // without colours, its meaning would turn round
        case 'code_inline': return cyan(`\`${printable(token.content)}\``);
        case 'link_open': return inner === target ? inner : `${inner} ${dim(`(${target})`)}`;
        case 'image': return `${inner ? `Image: ${inner}` : 'Image'} ${dim(`(${target})`)}`;
        case 'softbreak': return ' ';
        case 'hardbreak': return '\n';
        default: return printable(token.content);
      }
    }).join('');
  }
}
