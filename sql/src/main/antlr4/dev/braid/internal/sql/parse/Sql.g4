// Nearly every decision here needs a token or two of lookahead, which keeps a cold parse short.
// Windows, time units and type names are ordinary names, so that a wrong one gets a suggestion.
grammar Sql;

options { caseInsensitive = true; }

script
    : statement? (';' statement?)* EOF
    ;

statement
    : CREATE definition                                                   # create
    | INSERT INTO name query                                              # insert
    | query                                                               # print
    ;

definition
    : kind=(STREAM | TABLE) name columns? properties                      # sourceDefinition
    | TABLE name key? AS query                                            # tableDefinition
    | VIEW name AS query                                                  # viewDefinition
    | SINK name properties                                                # sinkDefinition
    ;

columns
    : '(' (column (',' column)*)? ')'
    ;

column
    : name type (DEFAULT minus='-'? literal)?
    ;

type
    : name ('(' (NUMBER (',' NUMBER)? | column (',' column)* | type) ')')?
    ;

properties
    : WITH '(' (property (',' property)*)? ')'
    ;

property
    : word ('.' word)* '=' literal
    ;

query
    : branch (UNION ALL branch)* (ORDER BY sortKey (',' sortKey)*)? (LIMIT literal)?
    ;

branch
    : SELECT DISTINCT? item (',' item)* FROM input join*
      (WHERE where=expression)? (GROUP BY expressions)? (HAVING having=expression)?  # select
    | '(' query ')'                                                       # nestedQuery
    ;

sortKey
    : expression (ASC | DESC)? (NULLS (FIRST | LAST))?
    ;

item
    : star (EXCEPT '(' name (',' name)* ')')? (REPLACE '(' replacement (',' replacement)* ')')?  # starItem
    | expression (AS word INVISIBLE? | name)?                             # valueItem
    ;

star
    : (name '.')? '*'
    ;

replacement
    : expression AS word
    ;

input
    : origin (AS word | plainName)?
    ;

origin
    : path=(STRING | SETTING) properties?                                 # file
    | '(' query ')'                                                       # subquery
    | DEDUPLICATE '(' input key within? ')'                               # deduplicate
    | RECONCILE '(' side (',' side)+ comparisons? (KEEP (FIRST | LAST))? within? ')'  # reconcile
    | REJECTS '(' (name | STRING) ')'                                     # rejects
    | name                                                                # named
    ;

side
    : input key MANY?
    ;

key
    : KEY '(' expressions ')'
    ;

comparisons
    : COMPARE '(' comparison (',' comparison)* ')'
    ;

comparison
    : value ('=' value)* (TOLERANCE literal)?
    ;

within
    : WITHIN literal
    ;

join
    : CROSS JOIN input                                                    # crossJoin
    | closest=(ASOF | NEAREST)? (INNER | outer=(LEFT | RIGHT | FULL) OUTER?)? JOIN input
      (ON expression | USING '(' name (',' name)* ')')? within? (ONE TO ONE)?  # conditionalJoin
    ;

expressions
    : expression (',' expression)*
    ;

expression
    : conjunction (OR conjunction)*
    ;

conjunction
    : predicate (AND predicate)*
    ;

predicate
    : NOT* value test*
    ;

test
    : operator=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=') value # compare
    | NOT? BETWEEN value AND value                                        # between
    | NOT? IN ('(' expressions ')' | name (steps+=('.' | '->') word)*)    # in
    | NOT? LIKE value                                                     # like
    | IS NOT? NULL                                                        # isNull
    ;

value
    : primary                                                             # simple
    | value operator=('.' | '->') word                                    # member
    | value '[' from=expression? (colon=':' to=expression?)? ']'          # subscript
    | operator=('-' | '+') value                                          # signed
    | value operator=('*' | '/' | '%' | '&') value                        # binary
    | value operator=('+' | '-' | '|' | '^') value                        # binary
    | value operator='||' value                                           # binary
    ;

primary
    : literal                                                             # constant
    | '(' expression ')'                                                  # parenthesized
    | CASE subject=expression? when+ (ELSE otherwise=expression)? END     # case
    | CAST '(' expression (AS type | ',' STRING) ')'                      # cast
    | (name | LEFT | RIGHT) '(' (DISTINCT? argument (',' argument)*)? ')' filter? over?  # call
    | name                                                                # reference
    ;

when
    : WHEN expression THEN expression
    ;

filter
    : FILTER '(' WHERE expression ')'
    ;

over
    : OVER '(' (PARTITION BY expressions)? (WHEN expression)? ')'
    ;

argument
    : star
    | expression
    ;

literal
    : token=(STRING | NUMBER | DURATION | SETTING | TRUE | FALSE | NULL)  # plainLiteral
    | INTERVAL amount=(STRING | NUMBER | SETTING) IDENTIFIER              # interval
    | IDENTIFIER STRING                                                   # typedLiteral
    ;

// A name that can follow an input without AS, because no clause starts with it there.
plainName
    : IDENTIFIER | QUOTED_NAME | ALL | ASC | BY | CAST | DEDUPLICATE | DESC | FIRST | INTERVAL | INTO | INVISIBLE
    | LAST | NULLS | RECONCILE | REJECTS | REPLACE | SINK | STREAM | TABLE | TO | TOLERANCE | VIEW
    | FILTER | OVER | PARTITION | DEFAULT
    ;

name
    : plainName | ASOF | COMPARE | EXCEPT | KEEP | KEY | MANY | NEAREST | ONE | OUTER | WITHIN
    ;

// Where only a name can stand, reserved words are names too.
word
    : name | AND | AS | BETWEEN | CASE | CREATE | CROSS | DISTINCT | ELSE | END | FALSE | FROM | FULL | GROUP | HAVING
    | IN | INNER | INSERT | IS | JOIN | LEFT | LIKE | LIMIT | NOT | NULL | ON | OR | ORDER | RIGHT | SELECT | THEN | TRUE
    | UNION | USING | WHEN | WHERE | WITH
    ;

ALL: 'ALL';
AND: 'AND';
AS: 'AS';
ASC: 'ASC';
ASOF: 'ASOF';
BETWEEN: 'BETWEEN';
BY: 'BY';
CASE: 'CASE';
CAST: 'CAST';
COMPARE: 'COMPARE';
CREATE: 'CREATE';
CROSS: 'CROSS';
DEDUPLICATE: 'DEDUPLICATE';
DEFAULT: 'DEFAULT';
DESC: 'DESC';
DISTINCT: 'DISTINCT';
ELSE: 'ELSE';
END: 'END';
EXCEPT: 'EXCEPT';
FALSE: 'FALSE';
FILTER: 'FILTER';
FIRST: 'FIRST';
FROM: 'FROM';
FULL: 'FULL';
GROUP: 'GROUP';
HAVING: 'HAVING';
IN: 'IN';
INNER: 'INNER';
INSERT: 'INSERT';
INTERVAL: 'INTERVAL';
INTO: 'INTO';
INVISIBLE: 'INVISIBLE';
IS: 'IS';
JOIN: 'JOIN';
KEEP: 'KEEP';
KEY: 'KEY';
LAST: 'LAST';
LEFT: 'LEFT';
LIKE: 'LIKE';
LIMIT: 'LIMIT';
MANY: 'MANY';
NEAREST: 'NEAREST';
NOT: 'NOT';
NULL: 'NULL';
NULLS: 'NULLS';
ON: 'ON';
ONE: 'ONE';
OR: 'OR';
ORDER: 'ORDER';
OUTER: 'OUTER';
OVER: 'OVER';
PARTITION: 'PARTITION';
RECONCILE: 'RECONCILE';
REJECTS: 'REJECTS';
REPLACE: 'REPLACE';
RIGHT: 'RIGHT';
SELECT: 'SELECT';
SINK: 'SINK';
STREAM: 'STREAM';
TABLE: 'TABLE';
THEN: 'THEN';
TO: 'TO';
TOLERANCE: 'TOLERANCE';
TRUE: 'TRUE';
UNION: 'UNION';
USING: 'USING';
VIEW: 'VIEW';
WHEN: 'WHEN';
WHERE: 'WHERE';
WITH: 'WITH';
WITHIN: 'WITHIN';

NUMBER: (DIGIT+ ('.' DIGIT+)? | '.' DIGIT+) ('E' [+\-]? DIGIT+)?;
// Any number with letters after it, so that 5sec is a wrong duration and not 5s with the alias ec.
DURATION: DIGIT+ ('.' DIGIT+)? LETTER (LETTER | DIGIT | '.')*;
STRING: '\'' (~['\\] | '\\' . | '\'\'')* '\'' | '"' (~["\\] | '\\' . | '""')* '"';
SETTING: '${' ~[}\r\n]* '}';
IDENTIFIER: LETTER (LETTER | DIGIT)*;
QUOTED_NAME: '`' (~'`' | '``')+ '`';

SPACE: [ \t\r\n\f\u00A0\uFEFF]+ -> skip;
LINE_COMMENT: '--' ~[\r\n]* -> skip;
BLOCK_COMMENT: '/*' .*? '*/' -> skip;
UNCLOSED_COMMENT: '/*';
// Left for the parser to report, like any other token out of place.
STRAY: .;

fragment DIGIT: [0-9];
fragment LETTER options { caseInsensitive = false; }: [A-Za-z_\u00B5\u00C0-\u1FFF\u3040-\uD7FF];
