/** The words by which prose shows what it means by a path, in English, Chinese and Vietnamese. */

export const EXAMPLE =
  /\be\.?g\b|\b(?:examples?|for instance|such as|like|naming|of the form)\b|形如|(?:tên|tệp|file|có|theo) dạng|例如|比如|示例|例子|如[:： ]|命名|ví dụ|chẳng hạn/i;

export const NOT_YET =
  /\b(?:creat|generat|scaffold|produc)(?:e|es|ed|ing|s)?\b|\b(?:optional(?:ly)?|if|unless|on demand|will)\b|创建|創建|新建|生成|如果|若|可选|tạo|nếu/i;

export const NO_LONGER =
  /\b(?:no longer|formerly|used to|renamed|removed|deprecated|legacy|instead of|there is no|not exist)\b|不再|已删除|已移除|废弃|不存在|không còn/i;

export const READING =
  /\b(?:read|see|follow|consult|check|load|open|use|refer|start (?:at|with|from))\b|[读讀]|参[见考照阅]|參[見考照閱]|[详詳][见見]|查看|遵[循守]|đọc|xem|theo/i;

export const WRITING =
  /\b(?:outputs?|saves?|saved|writes?|written|appends?|stored?|records?|documents?|exports?)\b|→|->|保存|写入|寫入|输出|輸出|存到|lưu|ghi/i;

/**
 * Matches a folder outside the vault, or a pattern for many folders. A short path beside it is likely to lie below it.
 */
export const OTHER_BASE = /`(?:~|\$\w|\.[\w-]+\/|\/[\w.-]+\/|[a-z]:[\\/]|[^`\s]*[>}\]]\/`)/i;

// These are matched against the text right before or after a code span.
export const BEFORE_CREATED = /(?:\b(?:creates?|generates?)(?: an?| the)?|创建|創建|生成|tạo)\s*$/i;
export const BEFORE_OWNED = /(?:\w['’]s|\bits|\btheir)\s*$/i;
export const BEFORE_ROUTE = /(?:\bthe route|路由)\s*$/i;
export const AFTER_ROUTE = /^\s*(?:route\b|路由)/i;

/*
 * The patterns below apply to a single path: the words around it can say that it need not exist, while other paths in
 * the sentence must.
 */

/** How much of a sentence on either side of a path is read. */
export const REACH = 160;

const CLAUSE_END =
  /[,;，；。]|\b(?:but|without|before|until|except|outside|other than|instead|see|then)\b|除|以外|之外|而是|请|nhưng|trước khi|ngoài|hãy/i;
/** Matches a comma in a list of names (blanked with stars) or of verbs, which does not end a clause. */
const LIST_COMMA = /\*[,，](?=\s*(?:\*|or\b|and\b|$))|,(?= (?:or\b|\w+(?:,| or )))/g;

const FORBIDDING =
  /\b(?:never|do not|don['’]t|must not|may not) (?:ever )?(?:write|touch|edit|modify|change|read|open|access|enter|delete|move|put|save|store|use|index|search)|\b(?:stay|keep) out\b|\boff.limits\b|(?:不要|不得|不可|不准|不能|禁止|严禁|切勿|绝不|永不)[^读先]{0,6}(?:写|寫|改|动|碰|删|读取|访问|编辑|往|向|在|把|将)|(?:không (?:bao giờ|được)|đừng|cấm) (?:được |phép )?(?:ghi|viết|sửa|xóa|xoá|đọc|mở|đụng|động|chạm|lưu)/i;
const FORBIDDEN = /^\s*(?:(?:is|are) (?:off.limits|forbidden)|禁止|不得|不可)/i;

/** A folder that things are moved to is made by the first move. */
const MOVING_TO = /(?:\bmove (?:it |them )?(?:in)?to|移[到至入]|chuyển (?:vào|sang))\s*$/i;

/** The words before something that the vault does without. */
const DOING_WITHOUT =
  /(?:\b(?:no|without an?|rather than(?: an?)?|(?:no need for|(?:not|n['’]t) (?:need|keep|have|add|make))(?: an?)?)(?: separate| extra)?|(?:不|唔|无需|無需|不必|不用|不要)(?:另外?|再|单独|單獨)?(?:起|建|设|設|加|需要)|无需|無需|没有|沒有|không (?:cần|có))\s*$/i;

const ONE_OF_MANY =
  /\b(?:each|every)\b.{1,60}\b(?:has|have|contains?|holds?|gets?|needs?|includes?)\b(?! to\b)|\bin (?:each|every) (?:\w+ )?(?:folder|project|directory)\b|(?:每一?[个個]|各).{1,40}(?:有|包含|[下里中内]的)|mỗi .{1,60} (?:có(?! thể)|chứa|gồm)/i;
const IN_EACH = /^\s*(?:in|of|inside|trong|của) (?:each|every|mỗi)\s/i;

// "This repo" and "the repo" may be the vault itself, and 仓库 alone is Obsidian's own word for a vault.
const REPOSITORY = String.raw`(?:\b(?!(?:this|the|our|my|vault|notes|git)\b)\w+ (?:repo|repository|codebase)\b|(?:代码|网站|站点|博客|项目)仓库|代码库|kho mã|repo (?:của )?(?:trang|web|blog|dự án))`;
const IN_REPOSITORY = new RegExp(REPOSITORY, 'i');
const OPENS_IN_REPOSITORY = new RegExp(String.raw`^\W{0,9}(?:in (?:the |our )?|在|trong )${REPOSITORY}`, 'i');
const THEN_IN_REPOSITORY = new RegExp(String.raw`^\s*(?:in|of|trong) (?:the |our )?${REPOSITORY}`, 'i');

/** Whether a path is forbidden or done without, lies in another repository, is made when needed, or is a name that each of many folders has. */
export function needNotExist(path: string, before: string, after: string): boolean {
  const clause = before.replace(LIST_COMMA, ' ').split(CLAUSE_END).at(-1) ?? '';
  const isBareName = !/\/./.test(path);
  return (
    FORBIDDING.test(clause) ||
    FORBIDDEN.test(after) ||
    DOING_WITHOUT.test(before) ||
    (isBareName && path.endsWith('/') && MOVING_TO.test(before)) ||
    IN_REPOSITORY.test(clause) ||
    OPENS_IN_REPOSITORY.test(before) ||
    THEN_IN_REPOSITORY.test(after) ||
    (isBareName && (ONE_OF_MANY.test(clause) || IN_EACH.test(after)))
  );
}
