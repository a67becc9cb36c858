import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../lib/diagnostics.ts';
import { reasonOf } from '../../lib/files.ts';
import type { OutDirectory } from './directory.ts';
import { takeTurn } from './staging.ts';

/** A name in the staging folder. Making no folders on the way, a run cannot bring back one that it has lost. */
const flat = (path: string) => path.replaceAll('/', '_');

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function requireWritable(folder: string): void {
  if (!existsSync(folder)) return requireWritable(dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new Refusal(`cannot write to ${folder}: ${reasonOf(error)}`, { cause: error });
  }
}

/** Returns what is to be renamed into place: a file, or the folder of a new cluster, which arrives whole. */
function stage({ root, stale }: OutDirectory, staging: string): Set<string> {
  const units = new Set<string>();
  for (const [path, text] of stale) {
    const folder = dirname(path);
    const isNew = !existsSync(join(root, folder));
    if (isNew && !units.has(folder)) mkdirSync(join(staging, flat(folder)));
    units.add(isNew ? folder : path);
    writeFileSync(isNew ? join(staging, flat(folder), basename(path)) : join(staging, flat(path)), text);
  }
  return units;
}

function remove(directory: OutDirectory, staging: string, id: string): void {
  const folder = join(directory.root, id);
  const [own, others] = directory.contentsOf(id);
  const units = others.length === 0 ? [id] : own.map((file) => `${id}/${file}`);
  for (const unit of units) renameSync(join(directory.root, unit), join(staging, flat(unit)));
  removeIfEmpty(dirname(folder));
}

/**
 * Writes everything aside first, so that a full disk changes nothing, and then renames it into place. Killed at any
 * point, it leaves each cluster either as it was or as it should be.
 */
function apply(directory: OutDirectory, staging: string): void {
  const { root, stale, gone, prune } = directory;
  const pruned = prune ? gone : [];
  for (const folder of new Set([...[...stale.keys(), ...pruned].map(dirname), ...pruned]))
    requireWritable(join(root, folder));
  for (const unit of stage(directory, staging)) {
    mkdirSync(dirname(join(root, unit)), { recursive: true });
    renameSync(join(staging, flat(unit)), join(root, unit));
  }
  for (const id of pruned) remove(directory, staging, id);
}

/** Brings a directory up to date, with no other run in it from the moment that `compare` is called. */
export function update(root: string, compare: () => OutDirectory, onWait: () => void): void {
  const isNew = !existsSync(root);
  let staging: string | undefined;
  try {
    staging = takeTurn(root, onWait);
    apply(compare(), staging);
    accessSync(staging);
  } catch (error) {
    if (error instanceof Refusal || !(error instanceof Error && 'syscall' in error)) throw error;
    const isOvertaken = staging !== undefined && !existsSync(staging);
    const reason = isOvertaken ? 'this run stood still, and another has taken over' : reasonOf(error);
    throw new Refusal(`cannot write to ${root}: ${reason}`, { cause: error });
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
    if (isNew) removeIfEmpty(root);
  }
}
