"""Model-written corrections to the character table's sources, for common characters."""

from workbench.hanzi.look_alikes import SHAPE_ONLY

# Where the layouts name a part that is not there. An empty description leaves the character whole.
DESCRIPTIONS = {
    "前": "⿱䒑⿰月刂", "俞": "⿱亼⿰月刂", "望": "⿱⿰亡月王", "膏": "⿱高月", "朗": "⿰良月",
    "将": "⿰丬⿱夕寸", "周": "⿵冂⿱土口", "儐": "⿰亻賓", "嬪": "⿰女賓", "髒": "⿰骨葬",
    "幾": "⿱⿰幺幺戍", "丟": "⿱一去", "之": "", "事": "", "且": "", "憂": "", "渊": "", "升": "",
    "肃": "", "东": "", "乐": "",
}  # fmt: skip

# By part and what it stands for: the characters in which neither radical nor position tells that.
_CHARACTERS = {
    ("月", "肉"): "有遙",
    ("月", "月"): "胧望",
    ("月", "舟"): "前俞服朕勝滕騰腾謄賸螣縢媵塍幐",
    ("月", "丹"): "青",
    ("月", SHAPE_ONLY): "朋",
    ("王", "玉"): "弄全",
    ("王", SHAPE_ONLY): "主噩呈聖望聽徵懲癥堇",
    ("玨", SHAPE_ONLY): "琴瑟琵琶",
    ("罒", "网"): "買賣詈羁",
    ("罒", "目"): "蜀曼夢憲蔑篾褱𢛳甍薨",
    ("罒", "皿"): "覽鑒",
    ("灬", SHAPE_ONLY): "燕無為盡舄",
    ("艹", SHAPE_ONLY): "備劳荣营莹莺萤荧萦茕荥茔夢寬曹满甍瞒瞢繭舊萬躉蔑薨",
    ("廾", "艸"): "莽葬卉",
    ("廾", SHAPE_ONLY): "侖畢華",
    ("苟", SHAPE_ONLY): "敬",
    ("冫", "水"): "决况凉减冲净凑准",
    ("冫", SHAPE_ONLY): "次弱",
    ("⺀", "冫"): "寒",
    ("⺌", "小"): "肖琐瑣锁鎖",
    ("⺌", SHAPE_ONLY): "尚龸当",
    ("小", SHAPE_ONLY): "京余原尔步歲賓縣齋",
    ("氺", "水"): "黎黏桼",
    ("氺", SHAPE_ONLY): "求",
    ("丷", "八"): "半",
    ("爫", SHAPE_ONLY): "爱愛爵舜",
    ("耂", SHAPE_ONLY): "者",
    ("巛", SHAPE_ONLY): "巢腦惱瑙",
    ("日", SHAPE_ONLY): "曼書曾會",
    ("刀", SHAPE_ONLY): "丑",
}
STANDS_FOR = {(whole, part): true for (part, true), wholes in _CHARACTERS.items() for whole in wholes}

# What a radical means as a part, where Unihan's first sense is a later word's: 页 is a head, and not a page.
PART_GLOSSES = {
    "肉": "flesh", "邑": "town", "阜": "mound", "示": "altar, spirit", "页": "head", "頁": "head",
    "厂": "cliff", "广": "shelter", "欠": "yawn", "又": "hand", "斤": "axe", "歹": "death",
    "儿": "person, legs", "自": "nose", "金": "metal", "钅": "metal", "寸": "hand, inch", "尸": "body",
    "殳": "club", "攴": "strike", "夂": "foot", "夊": "foot", "止": "foot", "干": "shield",
    "豆": "vessel, bean", "囗": "enclosure", "冂": "border", "亠": "lid", "丨": "line", "丿": "slash",
    "幺": "tiny, thread", "彡": "pattern, hair", "卩": "kneeling person", "玉": "jade", "丹": "cinnabar",
    "水": "water", "禾": "grain", "酉": "wine jar", "匸": "hiding place", "襾": "cover", "食": "food",
    "言": "speech", "行": "road", "疒": "sickness", "黽": "frog", "黾": "frog", "韋": "leather",
    "爿": "bed, plank", "彳": "step", "士": "scholar", "臣": "eye, servant",
}  # fmt: skip
# Of shapes that have no sense of their own.
GLOSSES = {
    "阝": "mound on the left, town on the right",
    "邑": "town",
    "肉": "meat, flesh",
    "囗": "enclosure",
    "艮": "blunt",
    "干": "dry",
}
# Where Unihan's commonest reading is not that of its first sense.
PINYIN = {"长": "cháng", "長": "cháng", "了": "liǎo", "地": "dì", "得": "dé", "子": "zǐ", "干": "gān"}
