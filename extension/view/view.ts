// What the core gives the editor to show. core/view and core/operations/view.go are the other side, and explain each field.

export interface Post { author: string; label?: string; createdAt?: string; markdown: string }

export type Action = 'reply' | 'resolve' | 'reopen' | 'apply' | 'dismiss' | 'log' | 'file';

export interface Item {
  id: string;
  /** Absent if the item has no place in a text file. */
  path?: string;
  filePath?: string;
  file?: string;
  line: number;
  endLine: number;
  column: number;
  hasLines?: boolean;
  groupCode: 'unanswered' | 'waiting' | 'checks' | 'settled' | 'resolved';
  group: string;
  place: string;
  summary: string;
  icon: string;
  detail: string;
  label: string;
  link: string;
  pull?: string;
  posts: Post[];
  actions: Action[];
  checks?: string[];
  isAnnotation?: boolean;
  problem?: 'error' | 'warning' | 'information';
  isResolved?: boolean;
  isCommon?: boolean;
  isCopilots?: boolean;
  isUntrusted?: boolean;
  seen?: Record<string, string>;
  version: string;
}

export interface Bar { icon: string; text: string; tooltip: string; title: string; link: string; isFailure: boolean }

export interface Row { icon: string; label: string; detail?: string }

export interface Outline extends Row { link?: string; rows: Row[]; reviewers: Row[] }

export interface Following extends Row { link: string; isFollowed: boolean }

/** How the pull requests stand. It is empty where GitHub is not asked. */
export interface Standing { bar?: Bar; outlines?: Outline[]; problem?: string }

export interface View extends Standing {
  following: Following[];
  items: Item[];
  isBlind?: boolean;
  isLocalFault?: boolean;
  retryAfter?: number;
  isWatching?: boolean;
}

export const EMPTY_VIEW: View = { following: [], items: [] };

export interface Checkout { key: string; gitDirs: string[] }
