import * as z from 'zod';
import { leavesRoot } from '../files/paths.ts';

/** Nx cannot hash what lies outside the repository, so such an input would give a stale pass. */
export const repositoryPath = z
  .string()
  .min(1)
  .refine((path) => !leavesRoot(path.replace(/^!/, '')), 'Give a path inside the repository, from its root.');

export const variableName = z.string().regex(/^[A-Za-z_][A-Za-z0-9_]*$/, 'Give the name of an environment variable.');

export const hostTarget = z.string().regex(/^[^:].*:.*[^:]$/, 'Name an Nx target as "project:target".');
