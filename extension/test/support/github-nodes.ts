// What everything in the GitHub stand-in has: an id, a date, and often an author.

export type Fields = Record<string, unknown>;
export type Node = Fields & { __typename: string; id: string; databaseId: number; fullDatabaseId: string; createdAt: string };
export type Actor = { __typename: 'Bot' | 'User'; id: string; login: string };

export function notFound(message: string): never {
  throw Object.assign(new Error(message), { type: 'NOT_FOUND' });
}

/** An app is given as "name[bot]", and a deleted account as null. */
export function actor(login: string | null): Actor | null {
  return login === null ? null : { __typename: login.endsWith('[bot]') ? 'Bot' : 'User', id: `U_${login}`, login: login.replace('[bot]', '') };
}

export function dateOf(time: number | string): string {
  return new Date(time).toISOString().replace(/\.\d+/, '');
}

export class Nodes {
  /** In milliseconds. It moves only when something is made, so every run has the same dates. */
  now = Date.UTC(2026, 0, 1);
  private readonly byId = new Map<string, Node>();

  /** A date that is later than every one before it. */
  tick(): string {
    return dateOf(this.now += 1000);
  }

  make<T extends Fields>(__typename: string, fields: T): T & Node {
    const n = this.byId.size + 1;
    const next = this.tick();
    const createdAt = typeof fields.createdAt === 'string' ? fields.createdAt : next;
    this.now = Math.max(this.now, Date.parse(createdAt));
    const made = { __typename, id: `N_${n}`, databaseId: 2e9 + n, fullDatabaseId: String(2e9 + n), updatedAt: createdAt, ...fields, createdAt };
    this.byId.set(made.id, made);
    return made;
  }

  find(id: string): Node {
    return this.byId.get(id) ?? notFound(`Could not resolve to a node with the global id of '${id}'`);
  }
}
