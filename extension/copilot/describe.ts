// Describes another extension's objects to the core's search. The graph holds access tokens, so only key names
// and kinds leave this file, and no getter or proxy trap is run.
import { types } from 'node:util';
import type { Description } from '../core/protocol';

const MAX_ENTRIES = 10_000;
/** How long one answer may take. The core asks again for the rest, and other extensions can run in between. */
const SLICE_MS = 8;

/** A key can be a secret too, as in the cache `{ ghp_abc: … }`. Only what reads as a name in source code is passed on. */
const PLAIN_NAME = /^(?!gh[pousr]_|github_pat_)[A-Za-z_$]{1,60}\d{0,2}$/;

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function canHoldServices(value: unknown): value is object {
  return isObject(value) && !types.isProxy(value) && !ArrayBuffer.isView(value) && !types.isBoxedPrimitive(value)
    && !types.isNativeError(value) && value !== process.env; // reading an error's stack runs hooks
}

/** The value of an own data property. */
export function ownValue(object: object, key: string | number): unknown {
  try {
    return Object.getOwnPropertyDescriptor(object, key)?.value;
  } catch {
    return undefined; // a module's export that is not initialised yet
  }
}

/** Numbers the objects of one search. */
export class ObjectGraph {
  private readonly objects: object[] = [];
  private readonly ids = new Map<object, number>();

  /** Returns undefined for a value that the search need not or must not look into. */
  idOf(value: unknown): number | undefined {
    if (!canHoldServices(value)) return undefined;
    if (!this.ids.has(value)) this.ids.set(value, this.objects.push(value) - 1);
    return this.ids.get(value);
  }

  objectOf(id: number): object {
    const object = this.objects[id];
    if (!object) throw new Error(`there is no object ${id}`);
    return object;
  }

  /** Describes at least the first of ids. `marked` says that one of an object's strings equals mark, and `markedInCode` that one of its functions quotes it. */
  describe(ids: number[], mark: string): Description[] {
    const deadline = performance.now() + SLICE_MS;
    const descriptions: Description[] = [];
    for (const id of ids) {
      descriptions.push(this.describeOne(id, mark));
      if (performance.now() > deadline) break;
    }
    return descriptions;
  }

  private describeOne(id: number, mark: string): Description {
    const object = this.objectOf(id);
    const description: Description = { id, kind: 'object', size: 0, marked: false, keys: [], children: [] };
    const add = (value: unknown, key?: string): void => {
      const child = this.idOf(value);
      if (child === undefined) return;
      description.children.push(child);
      if (key !== undefined) description.keys.push(PLAIN_NAME.test(key) ? key : '?');
    };

    if (Array.isArray(object)) {
      Object.assign(description, { kind: 'array', size: object.length });
      for (let i = 0; i < Math.min(object.length, MAX_ENTRIES); i++) add(ownValue(object, i));
    } else if (types.isMap(object) || types.isSet(object)) {
      // Through the built-in methods, which a subclass cannot override.
      const [kind, prototype] = types.isMap(object) ? ['map', Map.prototype] : ['set', Set.prototype];
      Object.assign(description, { kind, size: Reflect.get(prototype, 'size', object) });
      let left = MAX_ENTRIES;
      for (const [key, value] of prototype.entries.call(object) as Iterable<[unknown, unknown]>) {
        if (left-- === 0) break;
        if (key !== value) add(key);
        add(value);
      }
    } else {
      const keys = Object.getOwnPropertyNames(object);
      description.size = keys.length;
      for (const key of keys.slice(0, MAX_ENTRIES)) {
        const value = ownValue(object, key);
        description.marked ||= value === mark;
        if (typeof value === 'function' && Function.prototype.toString.call(value).includes(`"${mark}"`)) description.markedInCode = true;
        add(value, key);
      }
    }
    return description;
  }
}
