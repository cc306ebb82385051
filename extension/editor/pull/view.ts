// What the core gives the editor to show. core/view is the other side.

export interface Post { author: string; label?: string; createdAt?: string; markdown: string }

export interface Item {
  id: string;
  /** Absent if the item has no place in a file. */
  path?: string;
  line: number;
  endLine: number;
  column: number;
  group: string;
  place: string;
  summary: string;
  label: string;
  link: string;
  posts: Post[];
  actions: ('reply' | 'resolve' | 'apply' | 'log')[];
  problem?: 'error' | 'warning' | 'information';
  isCommon?: boolean;
  isUntrusted?: boolean;
  sights?: Record<string, string>;
  version: string;
}

export interface Bar { icon: string; text: string; tooltip: string; title: string; link: string; isFailure: boolean }

export interface View { bar: Bar; items: Item[]; isBlind: boolean; retryAfter: number }
