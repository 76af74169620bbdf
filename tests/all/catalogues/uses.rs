//! Finds each use of a message in a Rust file: a `say!`, or a variant of an enum tagged `id`.

use std::collections::{BTreeSet, HashMap};

use heck::ToKebabCase;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Lit, Pat, Stmt, Token};

#[derive(Debug, PartialEq)]
pub struct Use {
    pub id: String,
    pub arguments: BTreeSet<String>,
}

/// Stands for an id that is made while the program runs, so that no test can check it.
pub const UNSEEN: &str = "<an id that is not a literal>";

pub fn uses(source: &str) -> Vec<Use> {
    let file = syn::parse_file(source).unwrap();
    let mut functions = Functions::default();
    functions.visit_file(&file);
    let mut finder = Finder { functions: functions.0, variables: HashMap::new(), uses: Vec::new() };
    finder.visit_file(&file);
    finder.uses
}

/// The body of each function of the file that may give an id, by its name.
#[derive(Default)]
struct Functions(HashMap<String, Block>);

impl Functions {
    fn add(&mut self, signature: &syn::Signature, body: &Block) {
        if signature.output.to_token_stream().to_string().contains("'static str") {
            self.0.insert(signature.ident.to_string(), body.clone());
        }
    }
}

impl Visit<'_> for Functions {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.add(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.add(&function.sig, &function.block);
    }
}

struct Finder {
    functions: HashMap<String, Block>,
    /// The literals that each variable in scope may hold.
    variables: HashMap<String, Vec<String>>,
    uses: Vec<Use>,
}

impl Finder {
    /// The literals that an expression may give. `place` picks an item where it gives tuples.
    fn literals(&self, expr: &Expr, place: Option<usize>) -> Vec<String> {
        let inner = |expr: &Expr| self.literals(expr, place);
        let named = |name: String| match (self.variables.get(&name), self.functions.get(&name)) {
            (Some(literals), _) => literals.clone(),
            (None, Some(body)) => self.last_of(body, place),
            (None, None) => vec![UNSEEN.to_owned()],
        };
        match (expr, place) {
            (Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }), _) => vec![text.value()],
            (Expr::Tuple(tuple), Some(place)) => self.literals(&tuple.elems[place], None),
            (Expr::Match(choice), _) => {
                choice.arms.iter().flat_map(|arm| inner(&arm.body)).collect()
            }
            (Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, other)), .. }), _) => {
                [self.last_of(then_branch, place), inner(other)].concat()
            }
            (Expr::Block(block), _) => self.last_of(&block.block, place),
            (Expr::Closure(closure), _) => inner(&closure.body),
            (Expr::Try(tried), _) => inner(&tried.expr),
            (Expr::Call(call), _) if name(&call.func) == "Some" => inner(&call.args[0]),
            (Expr::Call(call), _) => named(name(&call.func)),
            (Expr::MethodCall(call), _) if call.method == "then_some" => inner(&call.args[0]),
            (Expr::MethodCall(call), _) if name(&call.receiver) == "self" => {
                let body = self.functions.get(&call.method.to_string());
                body.map_or(vec![UNSEEN.to_owned()], |body| self.last_of(body, place))
            }
            (Expr::Return(_) | Expr::Continue(_), _) => Vec::new(),
            (Expr::Path(_), _) if name(expr) == "None" => Vec::new(),
            (Expr::Path(_), _) => {
                self.variables.get(&name(expr)).cloned().unwrap_or(vec![UNSEEN.to_owned()])
            }
            _ => vec![UNSEEN.to_owned()],
        }
    }

    fn last_of(&self, block: &Block, place: Option<usize>) -> Vec<String> {
        match block.stmts.last() {
            Some(Stmt::Expr(expr, _)) => self.literals(expr, place),
            _ => vec![UNSEEN.to_owned()],
        }
    }

    /// What each variable of a pattern may hold, once the pattern has matched `value`.
    fn bindings(&self, pattern: &Pat, value: &Expr) -> Vec<(String, Vec<String>)> {
        let bind = |pattern: &Pat, place| match pattern {
            Pat::Ident(own) => Some((own.ident.to_string(), self.literals(value, place))),
            _ => None,
        };
        match pattern {
            Pat::Type(typed) => self.bindings(&typed.pat, value),
            Pat::TupleStruct(some) if some.path.is_ident("Some") => {
                bind(&some.elems[0], None).into_iter().collect()
            }
            Pat::Tuple(tuple) => {
                let items = tuple.elems.iter().enumerate();
                items.filter_map(|(place, item)| bind(item, Some(place))).collect()
            }
            _ => bind(pattern, None).into_iter().collect(),
        }
    }

    fn say(&mut self, tokens: TokenStream) {
        let parser = Punctuated::<Expr, Token![,]>::parse_terminated;
        let items = syn::parse::Parser::parse2(parser, tokens).unwrap();
        let given = items.iter().filter_map(|item| match item {
            Expr::Assign(argument) => Some(name(&argument.left)),
            _ => None,
        });
        let arguments: BTreeSet<String> = given.collect();
        for id in self.literals(&items[1], None) {
            self.uses.push(Use { id, arguments: arguments.clone() });
        }
        items.iter().for_each(|item| self.visit_expr(item));
    }

    /// Looks for `say!(…)` in the arguments of another macro.
    fn search(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            match &tokens[..index] {
                [.., TokenTree::Ident(name), TokenTree::Punct(_)] if name == "say" => {
                    self.say(group.stream());
                }
                _ => self.search(group.stream()),
            }
        }
    }

    fn in_scope(&mut self, visit: impl FnOnce(&mut Finder)) {
        let outer = self.variables.clone();
        visit(self);
        self.variables = outer;
    }
}

impl Visit<'_> for Finder {
    fn visit_block(&mut self, block: &Block) {
        self.in_scope(|finder| visit::visit_block(finder, block));
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.in_scope(|finder| visit::visit_expr_closure(finder, closure));
    }

    /// Any new variable hides an older one of its name.
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.variables.remove(&pattern.ident.to_string());
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let Some(init) = &local.init else { return self.visit_pat(&local.pat) };
        self.visit_local_init(init);
        let bindings = self.bindings(&local.pat, &init.expr);
        self.visit_pat(&local.pat);
        self.variables.extend(bindings);
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        self.visit_expr(&choice.expr);
        for arm in &choice.arms {
            let bindings = self.bindings(&arm.pat, &choice.expr);
            self.in_scope(|finder| {
                finder.visit_pat(&arm.pat);
                finder.variables.extend(bindings);
                finder.visit_expr(&arm.body);
            });
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        match call.path.is_ident("say") {
            true => self.say(call.tokens.clone()),
            false => self.search(call.tokens.clone()),
        }
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        if !serde_options(&item.attrs).contains(r#"tag = "id""#) {
            return;
        }
        for variant in &item.variants {
            let options = serde_options(&variant.attrs);
            if options == "skip" || options == "untagged" {
                continue;
            }
            let renamed = options.strip_prefix("rename = ").map(|id| id.replace('"', ""));
            let id = renamed.unwrap_or_else(|| variant.ident.to_string().to_kebab_case());
            let kept = variant.fields.iter().filter(|field| serde_options(&field.attrs) != "skip");
            let arguments = kept.filter_map(|field| Some(field.ident.as_ref()?.to_string()));
            self.uses.push(Use { id, arguments: arguments.collect() });
        }
    }
}

/// The name that an expression consists of, or else nothing.
fn name(expr: &Expr) -> String {
    let Expr::Path(path) = expr else { return String::new() };
    path.path.get_ident().map(ToString::to_string).unwrap_or_default()
}

/// What stands in `#[serde(…)]`.
fn serde_options(attributes: &[Attribute]) -> String {
    let serde = attributes.iter().filter(|attribute| attribute.path().is_ident("serde"));
    serde.map(|attribute| attribute.meta.require_list().unwrap().tokens.to_string()).collect()
}
