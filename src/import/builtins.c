#include "src/import/builtins.h"

#include <string.h>
#include <strings.h>

/* The ids and pin numbers are those in the files. `ap` is procs/compat/apparance.corbel. */
static const struct builtin builtins[] = {
    /* Frames */
    {"EBC5C37C", "turned", .pattern = "reorient($0, @2, $1)"},
    {"D729EF5D", "low high", .pattern = "ap.cut($0, @3, &12, $4)"},
    {"E853B53E", "low middle high", .pattern = "ap.thirds($0, @3, &12, $4)"},
    {"E82F5975", "before after", .pattern = "ap.beyond($0, @3, &12)"},
    {"E99E1179", "resized", .pattern = "resize($0, &x12, &y13, &z14, (^5, ^6, ^7))"},
    {"EAE4856E", "moved", .pattern = "offset($0, &x12, &y13, &z14)"},
    {"E9026D4E", "turned", .pattern = "turn($0, @2, $1, (^3, ^4, ^5))"},
    {"EC89F837", "upper lower", .pattern = "ap.halves($0, @1, $2)"},
    {"EA5D30C6", "width depth height", .pattern = "ap.components(size($0))"},
    {"EE0DBC28", "size", "size($0)", .flags = BUILTIN_SMALL},
    {"F211101D", "point", .pattern = "ap.world($0, $1, $2)"},
    {"D55B2F70", "frame", "frame(anchor: (0, 0, 0))", .flags = BUILTIN_SMALL},
    {"D7E6B945", "frame", "frame()", .flags = BUILTIN_SMALL},
    {"0662B77B", "options", .pattern = "ap.stack_options($0, $1, $2, $3, $4)", .first_pin = 1},
    {"D1CF1CFF",
     "control lower lower_options upper upper_options lower_cap spacer object upper_cap "
     "lower_index upper_index total index",
     .pattern = "ap.stack_split($0, $1, @2, $3, $4, $5, $6, $7, $8)",
     .output_ids = "1 2 3 4 5 6 7 8 9 11 12 13 14", .first_pin = 1},
    {"0F68AB71", "stack", .pattern = "ap.stack_merge($0, $1, $2, $3, $4, $5, $6)", .first_pin = 1},

    /* Geometry */
    {"09FEED26", "block", .pattern = "ap.block($0, $4, $5, $6, $7)"},
    {"84CB6650", "rod", .pattern = "ap.rod($0, $1, $2, $3, $4)"},
    {"10DEC4B5", "sheet", .pattern = "sheet($0, max($1, 1), max($2, 1))"},
    {"1F2E847B", "ball", .pattern = "sphere($0, max($1, 3), max($2, 2))"},
    {"3924F3C4", "triangle",
     .pattern = "ap.coloured(triangle($0, $2, $1), mix(mix($3, $4), $5, 1 / 3))"},
    {"36CE916D", "sheet",
     .pattern = "ap.coloured(sheet($0, max($5, 1), max($6, 1)), mix(mix($1, $2), mix($3, $4)))"},
    {"BE87179B", "plate", .pattern = "ap.plate($0, $1, $2, $3, $6)"},
    {"A0CDD897", "outline", .pattern = "ap.oval($1, $2, $3, $4, $5, $6, $7)"},
    {"F3C17FEB", "outline", .pattern = "ap.oblong($1, $2, $3, $4, $5, $6, $7, $8)"},
    {"9DC89800", "outline", .pattern = "ap.add_arc($0, $1, $2, $3, $4, $5, $6, $7, $8)"},
    {"E4D9F8DE", "outline", .pattern = "ap.add_line($0, $1, $2, $3, $4, $5)"},
    {"0F77F09B", "parts", "combine", .flags = BUILTIN_MERGE},
    {"8F0444EE", "parts", "combine", .flags = BUILTIN_MERGE},
    {"B4A997AD", "parts", "combine", .flags = BUILTIN_MERGE},
    {"EB4EAAA4", "parts", "combine", .flags = BUILTIN_MERGE},
    {"3A07A702", "parts", "combine", .flags = BUILTIN_MERGE},
    {"50598EED", "parts", "combine", .flags = BUILTIN_MERGE},
    {"AF799635", "parts", "combine", .flags = BUILTIN_MERGE},
    {"1144B523", "parts", "combine", .flags = BUILTIN_MERGE},
    {"E1078DA9", "coloured", .pattern = "ap.coloured($0, $1)"},
    {"8564374F", "finished", .pattern = "ap.material($0, $1)"},
    {"82AE29F5", "textured", "$0", .flags = BUILTIN_SMALL},
    {"20D830E4", "textured", "$0", .flags = BUILTIN_SMALL},
    {"1F956AE2", "placed", .pattern = "ap.carry($0, $1, $2, $3, $4, $5)"},
    {"87E75C7F", "tapered", .pattern = "taper($0, max($2, 0), max($3, 0), $1)"},
    {"E0003E27", "rounded", .pattern = "spherise($0, $1, abs($2))"},
    {"A340023C", "distorted", .pattern = "distort($0, $2, $1, 0, clamp($3, 1, 16), $4, $5)"},
    {"36BD1471", "asset asset_bounds variants", "ap.resolve($0, $2)", .flags = BUILTIN_ASSET},
    {"A58A93E3", "stand_in", .pattern = "ap.place($0, $1, $2)"},

    /* Choices and comparisons */
    {"C01FB46B", "choice", .pattern = "if $0 then $2 else $1"},
    {"C0BB1E82", "value", "if $0 then $2 else $1", .flags = BUILTIN_SMALL},
    {"C0D4BFBD", "number", "if $0 then $2 else $1", .flags = BUILTIN_SMALL},
    {"C1B77AD8", "colour", .pattern = "if $0 then $2 else $1"},
    {"ACF9F191", "text", .pattern = "if $0 then $2 else $1"},
    {"DF46C795", "list", .pattern = "if $0 then $2 else $1"},
    {"C35E3C5A", "frame", .pattern = "if $0 then $2 else $1"},
    {"3C978D15", "flag", "if $0 then $2 else $1", .flags = BUILTIN_SMALL},
    {"B5029B60", "greater", "$0 > $1", .flags = BUILTIN_SMALL},
    {"B596EA66", "greater", "$0 > $1", .flags = BUILTIN_SMALL},
    {"B6738747", "enough", "$0 >= $1", .flags = BUILTIN_SMALL},
    {"B3B228AF", "less", "$0 < $1", .flags = BUILTIN_SMALL},
    {"B32758F6", "less", "$0 < $1", .flags = BUILTIN_SMALL},
    {"BB6EAC9D", "equal", "$0 == $1", .flags = BUILTIN_SMALL},
    {"BCC45B69", "equal", "near($0, $1)", .flags = BUILTIN_SMALL},
    {"B2DC8FDA", "differs", "not near($0, $1)", .flags = BUILTIN_SMALL},
    {"402FDA76", "equal", "ap.same_text($0, $1, $2)", .flags = BUILTIN_SMALL},
    {"E6571016", "both", "$0 and $1", .flags = BUILTIN_SMALL},
    {"7C4C983A", "either", "$0 or $1", .flags = BUILTIN_SMALL},
    {"12F2CDE2", "opposite", "not $0", .flags = BUILTIN_SMALL},
    {"60628950", "is_set", "bit($0, $1)", .flags = BUILTIN_SMALL},
    {"8FFF8222", "is_clear", "not bit($0, $1)", .flags = BUILTIN_SMALL},
    {"7AB48055", "bits", "bit_or($0, $1)", .flags = BUILTIN_SMALL},
    {"29222C69", "text", .pattern = "assert($1, $0, $2)"},

    /* Numbers, vectors and colours */
    {"DA4FC7F9", "value", .pattern = "$0"},
    {"DA31C9EA", "number", .pattern = "$0"},
    {"DCA3CE9D", "colour", .pattern = "$0"},
    {"B7D8B974", "text", .pattern = "$0"},
    {"85D4CBD8", "sum", "$0 + $1", .flags = BUILTIN_SMALL},
    {"87F5E2D0", "sum", "$0 + $1", .flags = BUILTIN_SMALL},
    {"9A545751", "sum", "$0 + $1", .flags = BUILTIN_SMALL},
    {"A2AAB92C", "rest", "$0 - $1", .flags = BUILTIN_SMALL},
    {"A2D1BB58", "rest", "$0 - $1", .flags = BUILTIN_SMALL},
    {"53680D00", "rest", "$0 - $1", .flags = BUILTIN_SMALL},
    {"971515D0", "product", "$0 * $1", .flags = BUILTIN_SMALL},
    {"14BD39BD", "product", "$0 * $1", .flags = BUILTIN_SMALL},
    {"DED78D0E", "ratio", "ap.over($0, $1)", .flags = BUILTIN_SMALL},
    {"D02B1A81", "whole", "float(floor($0))", .flags = BUILTIN_SMALL},
    {"C0A270B5", "least", "min($0, $1)", .flags = BUILTIN_SMALL},
    {"96A5E839", "most", "max($0, $1)", .flags = BUILTIN_SMALL},
    {"54935A2B", "most", "max($0, $1)", .flags = BUILTIN_SMALL},
    {"F6E1E18D", "clamped", "clamp($1, $0, $2)", .flags = BUILTIN_SMALL},
    {"D522AB9E", "below above", .pattern = "ap.spread($0, $1)"},
    {"D0A6FC99", "value", "float($0)", .flags = BUILTIN_SMALL},
    {"D0C62994", "number", "ap.whole($0)", .flags = BUILTIN_SMALL},
    {"DE8212AD", "radians", "$0 * pi() / 180", .flags = BUILTIN_SMALL},
    {"12AD2DE8", "degrees", "$0 * 180 / pi()", .flags = BUILTIN_SMALL},
    {"9869583A", "sine", "sin($0 * 180 / pi())", .flags = BUILTIN_SMALL},
    {"B8E6920C", "cosine", "cos($0 * 180 / pi())", .flags = BUILTIN_SMALL},
    {"2412BB13", "tangent", "ap.tangent($0)", .flags = BUILTIN_SMALL},
    {"A869583A", "radians", "asin(clamp($0, -1, 1)) * pi() / 180", .flags = BUILTIN_SMALL},
    {"AD7C91EE", "seed drawn", .pattern = "ap.draw($0, $1, $2)"},
    {"AC2F6398", "seed drawn", .pattern = "ap.draw_whole($0, $1, $2)"},
    {"0B64055F", "seed", "ap.fork($0, $1)", .flags = BUILTIN_SMALL},
    {"D2698D20", "vector", "($0, $1, $2)", .flags = BUILTIN_SMALL | BUILTIN_VECTOR},
    {"D233A94E", "x y z", .pattern = "ap.components($0)"},
    {"A6ED6262", "colour", "rgb($0, $1, $2, $3)", .flags = BUILTIN_SMALL},
    {"A65770B2", "red green blue alpha", .pattern = "ap.channels($0)"},
    {"A44B9ADA", "blend", .pattern = "mix($1, $2, $0)"},

    /* Lists */
    {"B8C05957", "list", .pattern = "ap.add($0, $1)"},
    {"6FAE9477", "list", .pattern = "ap.add($0, $1)"},
    {"BFD43D50", "list", .pattern = "ap.add($0, $1)"},
    {"43CB7DD4", "list", .pattern = "ap.add($0, $1)"},
    {"4474330E", "list", .pattern = "ap.add($0, $1)"},
    {"9171F974", "list", .pattern = "ap.add($0, $1)"},
    {"5420B650", "list", .pattern = "ap.add($0, $1)"},
    {"5C4E98DC", "count", "count($0)", .flags = BUILTIN_SMALL},
    {"20EF33CD", "text", "ap.text_at($0, $1)", .flags = BUILTIN_SMALL},
    {"D56CEA6D", "list", "ap.list_at($0, $1)", .flags = BUILTIN_SMALL},
    {"B06BD8E5", "frame", "ap.frame_at($0, $1)", .flags = BUILTIN_SMALL},
    {"81C10C38", "value", "ap.float_at($0, $1)", .flags = BUILTIN_SMALL},
    {"B33D6C3E", "number", "ap.int_at($0, $1)", .flags = BUILTIN_SMALL},

    /* Text */
    {"C938CD2E", "text", "$0 + $1", .flags = BUILTIN_SMALL},
    {"C938CD3E", "text", "$0 + $1 + $2", .flags = BUILTIN_SMALL},
    {"C938CD5E", "text", .pattern = "$0 + $1 + $2 + $3 + $4"},
    {"7F2AF877", "lines", .pattern = "$0 + \"\\r\\n\" + $1"},
    {"5B43DF5C", "found index after", .pattern = "ap.search($0, $1, $2, $3)"},
    {"82E88BFD", "left middle right", .pattern = "ap.cut_text($0, $1, $2)"},
    {"00856C25", "text", "ap.decimals($0, $1)", .flags = BUILTIN_SMALL},
    {"C92B0440", "text", "text($0)", .flags = BUILTIN_SMALL},
    {"89E025FD", "length", "text_length($0)", .flags = BUILTIN_SMALL},
    {"771894D0", "is_empty", "ap.is_blank($0, $1)", .flags = BUILTIN_SMALL},
    {"84B63DB4", "text", .pattern = "ap.or_else($0, $1, $2)"},

    /* Files, which are never honoured */
    {"74DCFEAA", "folder", "\"\"", .flags = BUILTIN_FILE},
    {"F774AB2D", "was_read text characters lines", "ap.unread()", .flags = BUILTIN_FILE,
     .output_ids = "101 100 102 103"},
};

const struct builtin *builtin_find(const char *id)
{
    for (const struct builtin *builtin = builtins; builtin < builtins + COUNT_OF(builtins);
         builtin++)
        if (strcasecmp(builtin->id, id) == 0)
            return builtin;
    return NULL;
}

static bool holds_call(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || strchr(" (", at[-1])) && at[strlen(name)] == '(')
            return true;
    return false;
}

bool builtins_may_call(const char *name)
{
    for (const struct builtin *builtin = builtins; builtin < builtins + COUNT_OF(builtins);
         builtin++)
        if (holds_call(builtin->pattern, name))
            return true;
    return holds_call("combine() empty() axis() oriented()", name); /* in merges and constants */
}
