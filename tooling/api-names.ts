import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { entriesOf } from './api-report';
import { releasedFolders } from './workspace';

/** Members by "entry export", as in `@decisions/sdk LogPage`, or flags by command, as in `decisions logs`. */
type ApiNames = Map<string, string[]>;

/**
 * Every export and command, with a path for each member that it reaches through properties, parameters and results.
 * A path ends at an export that has a list of its own: one of `listed`, or by default any.
 */
export function apiNames(listed?: ReadonlySet<string>): ApiNames {
  return new Map([...exportedNames(listed), ...commandNames()]);
}

function exportedNames(listed: ReadonlySet<string> | undefined): ApiNames {
  const entries = releasedFolders.flatMap(entriesOf);
  const options = { module: ts.ModuleKind.Preserve, lib: ['lib.es2022.d.ts'], types: [], strict: true };
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const isOurs = (node: ts.Node | undefined): boolean =>
    !!node && !node.getSourceFile().fileName.includes('/node_modules/');

  const exports = entries.flatMap(({ specifier, file }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
    return checker.getExportsOfModule(module).map((exported) => ({
      owner: `${specifier} ${exported.name}`,
      symbol: exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported,
    }));
  });
  const ends = new Set(exports.filter(({ owner }) => listed?.has(owner) ?? true).map(({ symbol }) => symbol));

  const membersOf = (type: ts.Type, trail: readonly ts.Type[]): string[] => {
    if (trail.includes(type) || (trail.length > 0 && ends.has(type.aliasSymbol ?? type.symbol))) return [];
    const below = (next: ts.Type): string[] => membersOf(next, [...trail, type]);
    if (type.isUnionOrIntersection()) return type.types.flatMap(below);
    if (!(type.flags & ts.TypeFlags.Object)) return [];
    if (!isOurs(type.getSymbol()?.declarations?.[0]) && !type.aliasSymbol) {
      return checker.getTypeArguments(type as ts.TypeReference).flatMap(below);
    }
    const properties = type.getProperties().filter(({ declarations }) => isOurs(declarations?.[0]));
    return [
      ...properties.flatMap((property) => [
        property.name,
        ...below(checker.getTypeOfSymbol(property)).map((path) => `${property.name}.${path}`),
      ]),
      ...type
        .getCallSignatures()
        .flatMap((signature) =>
          [...signature.parameters.map((each) => checker.getTypeOfSymbol(each)), signature.getReturnType()].flatMap(
            below,
          ),
        ),
    ];
  };

  return new Map(
    exports.map(({ owner, symbol }) => {
      const isType = symbol.flags & ts.SymbolFlags.Type;
      const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
      const literals = (type.isUnion() ? type.types : [type]).flatMap((each) =>
        each.isStringLiteral() ? `'${each.value}'` : [],
      );
      return [owner, [...new Set([...literals, ...membersOf(type, [])])]];
    }),
  );
}

/** From the command's report, which api-report.test.ts holds to its `--help`. */
function commandNames(): ApiNames {
  const commands = readFileSync(join(import.meta.dirname, 'api/cli.txt'), 'utf8')
    .split('Usage: ')
    .slice(1);
  return new Map(
    commands.map((text) => [text.split(' [options]')[0] as string, text.match(/(?<= )--?\w[\w-]*/g) ?? []]),
  );
}
