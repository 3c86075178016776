import { memoised } from '../../core/collections.ts';
import type { Workspace } from '../../core/workspace.ts';
import { folderOf, nearest } from '../files/folders.ts';
import { GIT_ATTRIBUTES, readLinguistMarks } from './linguist-marks.ts';
import {
  hasTestName,
  isInTestFolder,
  isMaintained,
  roleOfPath,
  VENDOR_FOLDERS,
  type FileRole,
  type FolderFacts,
} from './path-roles.ts';

export type RoleOf = (path: string) => FileRole;

const JAVASCRIPT_MANIFEST = /^(?:package|project)\.json$/;
const OTHER_MANIFEST =
  /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|requirements.*\.txt|Cargo\.toml|go\.mod|composer\.json|Gemfile)$/;
const JAVASCRIPT = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$/;
const VENDOR_FOLDER = new RegExp(`^(?:.*?/)??(?:${VENDOR_FOLDERS.join('|')})(?=/)`);
/** A licence, or a file that a package manager writes, inside a vendor folder. */
const COPIED_IN =
  /^(?:modules\.txt|autoload\.php)$|(?:^|\/)(?:(?:LICEN[CS]E|COPYING|[Ll]icen[cs]e)(?:[.-](?:md|txt|[A-Z\d.-]+))?|\.cargo-checksum\.json|[^/]+\.min\.js)$/;
/** The files of a package or of a Django app, directly inside a vendor folder. */
const WRITTEN_HERE = /^(?:(?:package|project)\.json|(?:apps|models|views)\.py)$|^(?:tests?|__tests__|migrations)\//;

/** The files whose presence or content can change another file's role. A cached check declares them as inputs. */
export const ROLE_INPUTS = [
  GIT_ATTRIBUTES,
  '**/{package.json,project.json,pyproject.toml,setup.py,setup.cfg,tox.ini,requirements*.txt}',
  '**/{Cargo.toml,go.mod,composer.json,Gemfile}',
  `**/{${VENDOR_FOLDERS.join(',')}}/**/*`,
];

const readers = new WeakMap<Workspace, RoleOf>();

/**
 * The role of any path, from its name, the files around it and `.gitattributes`. It opens no other file, so a caller
 * that has a file's text also asks `hasGeneratedHeader`.
 */
export function fileRoles(workspace: Workspace): RoleOf {
  return memoised(readers, workspace, () => {
    const packages = packageLanguages(workspace.files);
    const vendorFolders = judgeVendorFolders(workspace.files);
    const facts: FolderFacts = {
      isPackage: (folder) => folder === '' || packages.has(folder),
      holdsOthersCode: (folder) => vendorFolders.get(folder),
    };
    const ownFacts: FolderFacts = { isPackage: () => false, holdsOthersCode: () => false };
    const marks = readLinguistMarks(workspace);
    const roles = new Map<string, FileRole>();
    return (path) =>
      memoised(roles, path, () => {
        const mark = marks.findLast(({ covers }) => covers(path));
        if (mark?.isSet) return mark.role;
        const role = roleOfPath(path, mark ? ownFacts : facts);
        return isMaintained(role) && isTestInput(path, packages) ? 'fixture' : role;
      });
  });
}

type PackageLanguages = Map<string, 'javascript' | 'other'>;

/** A compiler or a linter written in another language keeps JavaScript among its tests as their input. */
function isTestInput(path: string, packages: PackageLanguages): boolean {
  if (!JAVASCRIPT.test(path) || !isInTestFolder(path)) return false;
  return nearest(folderOf(path), (folder) => packages.get(folder)) === 'other';
}

function packageLanguages(files: readonly string[]): PackageLanguages {
  const packages: PackageLanguages = new Map();
  for (const path of files) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (JAVASCRIPT_MANIFEST.test(name)) packages.set(folderOf(path), 'javascript');
    else if (OTHER_MANIFEST.test(name) && !isInTestFolder(path) && !packages.has(folderOf(path)))
      packages.set(folderOf(path), 'other');
  }
  return packages;
}

/** For each folder with a name such as `vendor` whose files show it: whether it holds other people's code. */
function judgeVendorFolders(files: readonly string[]): Map<string, boolean> {
  const holdsOthersCode = new Map<string, boolean>();
  const ownPackages = new Set<string>();
  for (const path of files) {
    const folder = path.includes('vendor') || path.includes('third') ? VENDOR_FOLDER.exec(path)?.[0] : undefined;
    if (folder === undefined) continue;
    const inner = path.slice(folder.length + 1);
    if (JAVASCRIPT_MANIFEST.test(inner)) ownPackages.add(folder);
    if (COPIED_IN.test(inner)) holdsOthersCode.set(folder, true);
    else if (!holdsOthersCode.has(folder) && (WRITTEN_HERE.test(inner) || (!inner.includes('/') && hasTestName(inner))))
      holdsOthersCode.set(folder, false);
  }
  // A workspace package that is called "vendor" may have a licence of its own.
  for (const folder of ownPackages) holdsOthersCode.set(folder, false);
  return holdsOthersCode;
}
