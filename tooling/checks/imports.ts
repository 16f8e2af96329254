import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../kit/run-node';

/** One import or re-export, of values or of types. Paths are relative to the package's `src`, with no `.ts`. */
export interface Import {
  readonly from: string;
  /** As written. */
  readonly name: string;
  /** Absent unless the import is relative. */
  readonly to: string | undefined;
}

/** The imports in a package's source, leaving out its tests. */
export function importsOf(packageFolder: string): Import[] {
  const source = join(ROOT, packageFolder, 'src');
  return readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.test|\.test-d)\.ts$/.test(file))
    .flatMap((file) => {
      const from = file.replaceAll(sep, '/').replace(/\.ts$/, '');
      const { importedFiles } = ts.preProcessFile(readFileSync(join(source, file), 'utf8'));
      return importedFiles.map(({ fileName: name }) => ({
        from,
        name,
        to: name.startsWith('.') ? posix.join(from, '..', name).replace(/\.[jt]s$/, '') : undefined,
      }));
    });
}
