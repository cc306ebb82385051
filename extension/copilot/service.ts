// Answers the core's questions about Copilot's review service, and remembers the service once it is found.
import { Failure, type Handlers, type ThreadsCopy } from '../core/protocol';
import { isObject, ObjectGraph } from './describe';
import { copyThreads, field, listAt } from './threads';

export interface Copilot {
  version: string;
  /** The objects to search from, likeliest first. */
  roots(): Record<string, unknown>;
}

export class ReviewService {
  private found?: { holder: object; listKey: string };
  private readonly handles = new WeakMap<object, number>();
  private lastHandle = 0;

  constructor(private readonly findCopilot: () => Copilot | undefined) {}

  /** Handlers for one operation. The objects of its search are let go with them. */
  handlers(): Handlers {
    const graph = new ObjectGraph();
    return {
      copilot: async () => {
        const copilot = this.findCopilot();
        if (!copilot) throw new Failure('missing', 'Copilot Chat is not running');
        if (this.entries()) return { version: copilot.version, dump: await this.copy() };
        const roots = Object.entries(copilot.roots()).flatMap(([name, root]) => {
          const id = graph.idOf(root);
          return id === undefined ? [] : [{ name, id }];
        });
        return { version: copilot.version, roots };
      },
      describe: ({ ids, mark }) => graph.describe(ids, mark),
      threads: ({ holder, listKey }) => {
        this.found = { holder: graph.objectOf(holder), listKey };
        return this.copy();
      },
    };
  }

  /** The thread of a copied comment, or undefined once it has left the panel. */
  threadOf(handle: number): unknown {
    return field(this.entries()?.find((entry) => this.handleOf(entry) === handle), 'thread');
  }

  private entries(): unknown[] | undefined {
    return this.found && listAt(this.found.holder, this.found.listKey);
  }

  private async copy(): Promise<ThreadsCopy> {
    const entries = this.entries();
    if (!entries) throw new Error('its list of comments could not be read');
    return copyThreads(entries.map((entry) => ({ comment: field(entry, 'comment'), handle: this.handleOf(entry) })));
  }

  private handleOf(entry: unknown): number | undefined {
    if (!isObject(entry)) return undefined;
    if (!this.handles.has(entry)) this.handles.set(entry, ++this.lastHandle);
    return this.handles.get(entry);
  }
}
