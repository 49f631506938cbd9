"""What a script's syntax tree shows before it runs."""
import ast

from rowsmith_imports import ADVICE, ALLOWED, script_import
from rowsmith_values import export

ROW = "record_value"
RESULT = "retvalue"
# Names through which a script can reach its variables without naming them.
REFLECTION = {"eval", "exec", "globals", "locals", "vars", "__builtins__", "__globals__", "f_globals", "f_locals"}
CHANGING = {"random", "time_ns", "now", "utcnow", "today", "id", "hash", "__import__", "eval", "exec"}
IMPORTS = (ast.Import, ast.ImportFrom)
MAY_NOT_RUN = (
    *(ast.Try, ast.TryStar, ast.With, ast.Assert, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)


def analyse(source):
    """Returns a problem's text, or what Script.java holds beside the source."""
    try:
        tree = ast.parse(source, "<script>")
        compile(source, "<script>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"the script has a syntax error in line {error.lineno or 1}: {error.msg}"
    except ValueError as error:
        return f"the script has a syntax error: {error}"
    nodes = list(ast.walk(tree))
    imports = [node for node in nodes if isinstance(node, IMPORTS)]
    for node in imports:
        if problem := import_problem(node):
            return f"line {node.lineno} of the script {problem}"
    words = {word for node in nodes for word in words_of(node)}
    if not (words & REFLECTION or sets_result(tree)):
        return f"the script never sets {RESULT}, so every result would be null. Assign the result to {RESULT}, outside any function or after 'global {RESULT}'"
    columns, required = (None, {}) if words & REFLECTION else columns_read(tree, nodes)
    modules = {module for node in imports for module in modules_of(node)}
    repeatable = not (words & CHANGING or modules & {"random", "time"})
    return export({"columns": columns, "required": required, "repeatable": repeatable, "import_lines": leading_import_lines(tree)})


def modules_of(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return ["." * node.level + (node.module or "")]


def import_problem(node):
    for module in modules_of(node):
        if module not in ALLOWED:
            return f"imports {module}. {ADVICE}"
    if isinstance(node, ast.ImportFrom):
        view = script_import(node.module, fromlist=True)
        for alias in node.names:
            if alias.name != "*" and not hasattr(view, alias.name):
                return f"imports {alias.name}, which {node.module} does not have"
    return None


def words_of(node):
    match node:
        case ast.Name(id=word) | ast.Attribute(attr=word):
            return [word]
        case ast.Constant(value=str(text)):
            return [word for word in REFLECTION if "_" in word and word in text]
    return []


def sets_result(tree):
    """Whether anything assigns to the script's own retvalue, as opposed to a function's variable."""
    pending = [(tree, True)]
    while pending:
        node, is_global = pending.pop()
        match node:
            case ast.AnnAssign(value=None):
                continue
            case ast.Name(id=name, ctx=ast.Store()) | ast.alias(asname=name) | ast.MatchAs(name=name) | ast.MatchStar(name=name) | ast.MatchMapping(rest=name):
                if is_global and name == RESULT:
                    return True
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                is_global = any(isinstance(inner, ast.Global) and RESULT in inner.names for inner in ast.walk(node))
        pending += [(child, is_global) for child in ast.iter_child_nodes(node)]
    return False


def leading_import_lines(tree):
    """How many lines at the top hold nothing but a docstring and imports, and so need to run only once."""
    lines = 0
    for statement in tree.body[0 if ast.get_docstring(tree) is None else 1 :]:
        if not isinstance(statement, IMPORTS):
            return lines if statement.lineno > lines else 0
        lines = statement.end_lineno
    return lines


def columns_read(tree, nodes):
    """The columns read, or None for all; and the line of each that it cannot run without."""
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    names, aliasing = {ROW}, set()
    for statement in tree.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=alias) as target], value=ast.Name(id="record_value") as value):
                names.add(alias)
                aliasing |= {target, value}
    read, required, optional = {}, {}, set()
    for node in nodes:
        if isinstance(node, ast.arg) and node.arg in names:
            return None, {}
        if not isinstance(node, ast.Name) or node.id not in names or node in aliasing:
            continue
        column, must_exist = column_named(node, parents)
        if column is None:
            return None, {}
        read[column] = None
        if not must_exist:
            optional.add(column)
        elif always_runs(node, parents):
            required.setdefault(column, node.lineno)
    return list(read), {column: line for column, line in required.items() if column not in optional}


def column_named(row, parents):
    use = parents[row]
    match use:
        case ast.Subscript(slice=ast.Constant(value=str(column))):
            return column, isinstance(use.ctx, ast.Load)
        case ast.Compare(left=ast.Constant(value=str(column)), ops=[ast.In() | ast.NotIn()]):
            return column, False
        case ast.Attribute(attr="get"):
            match parents[use]:
                case ast.Call(func=called, args=[ast.Constant(value=str(column)), *_]) if called is use:
                    return column, False
    return None, False


def always_runs(node, parents):
    while parent := parents.get(node):
        match parent:
            case ast.If(test=first) | ast.IfExp(test=first) | ast.While(test=first) | ast.For(iter=first):
                certain = node is first
            case ast.BoolOp(values=[first, *_]) | ast.Match(subject=first):
                certain = node is first
            case _:
                certain = not isinstance(parent, MAY_NOT_RUN)
        if not certain:
            return False
        node = parent
    return True
