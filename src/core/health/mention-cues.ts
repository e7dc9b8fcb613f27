/** The words by which prose shows what it means by a path, in English, Chinese and Vietnamese. */

export const EXAMPLE =
  /\be\.?g\b|\b(?:examples?|for instance|such as|like|naming|of the form)\b|形如|(?:tên|tệp|file|có|theo) dạng|例如|比如|示例|例子|如[:： ]|命名|ví dụ|chẳng hạn/i;

export const NOT_YET =
  /\b(?:creat|generat|scaffold|produc)(?:e|es|ed|ing|s)?\b|\b(?:optional(?:ly)?|if|unless|on demand|will)\b|创建|創建|新建|生成|如果|若|可选|tạo|nếu/i;

export const NO_LONGER =
  /\b(?:no longer|formerly|used to|renamed|removed|deprecated|legacy|instead of|there is no|not exist)\b|不再|已删除|已移除|废弃|不存在|không còn/i;

export const WRITING =
  /\b(?:outputs?|saves?|saved|writes?|written|appends?|stored?|records?|documents?|exports?)\b|→|->|保存|写入|寫入|输出|輸出|存到|lưu|ghi/i;

/** A place outside the vault, or one of many. A short path beside it is likely to lie below it. */
export const OTHER_BASE = /`(?:~|\$\w|\.[\w-]+\/|\/[\w.-]+\/|[a-z]:[\\/]|[^`\s]*[>}\]]\/`)/i;

// These are matched against the text right before or after a code span.
export const BEFORE_CREATED = /(?:\b(?:creates?|generates?)(?: an?| the)?|创建|創建|生成|tạo)\s*$/i;
export const BEFORE_OWNED = /(?:\w['’]s|\bits|\btheir)\s*$/i;
export const BEFORE_ROUTE = /(?:\bthe route|路由)\s*$/i;
export const AFTER_ROUTE = /^\s*(?:route\b|路由)/i;
