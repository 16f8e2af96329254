import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from './run-node';
import { manifestOf } from './workspace';

/** What users import from a package, and the built declarations of each. */
export function entriesOf(folder: string): { specifier: string; file: string }[] {
  const { name, exports = {} } = manifestOf(folder);
  return Object.entries(exports).map(([path, entry]) => ({
    specifier: `${name}${path.slice(1)}`,
    file: join(ROOT, folder, entry.import.types),
  }));
}

/** What a built package exports, and every declaration that those exports reach, without comments. */
export function apiReport(folder: string): string {
  const entries = entriesOf(folder);
  const options = { module: ts.ModuleKind.Preserve, noLib: true, types: [] };
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const reached = new Set<ts.Node>();

  const reach = (symbol: ts.Symbol | undefined): void => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const statement = ts.findAncestor(declaration, (node) => node.parent && ts.isSourceFile(node.parent));
      if (!statement || reached.has(statement) || statement.getSourceFile().fileName.includes('/node_modules/'))
        continue;
      reached.add(statement);
      visit(statement);
    }
  };
  const visit = (node: ts.Node): void =>
    ts.isIdentifier(node) ? reach(checker.getSymbolAtLocation(node)) : node.forEachChild(visit);

  const lists = entries.map(({ specifier, file }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
    const symbols = checker.getExportsOfModule(module);
    symbols.forEach(reach);
    return `// ${specifier} exports:\n${symbols
      .map((symbol) => `//   ${symbol.name}\n`)
      .sort()
      .join('')}`;
  });
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const declarations = [...reached].map((node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()),
  );
  return `${[...lists, ...declarations.sort()].join('\n')}\n`;
}
