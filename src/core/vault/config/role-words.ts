/** Stems, matched against text in lower case and without accents. In "reviews plans" there is no planner. */
const ROLE_STEMS = {
  coordinator: /coordinat|orchestrat|协调|協調|调度|調度|dieu phoi/,
  planner: /\bplann(?:er|ing)|(?:^|\band |[&+/])[\s*_`]{0,4}plans?\b|规划|規劃|计划|計劃|ke hoach|hoach dinh/,
  executor: /execut(?!ive|able)|执行|執行|thuc thi|thuc hien/,
  reviewer: /\breview|审核|審核|审查|審查|评审|評審|审阅|審閱|danh gia|duyet|ra soat/,
};

const CLAUSE_END = /[,;.()，；。、（）]|<br\s*\/?>/;
const DENIAL = /\b(?:no|not|never|without|cannot|khong)\b|n['’]t\b|不|禁止/;

/** Whether a Role cell gives this role. "Plans, never executes" gives no executor. */
export function namesRole(cell: string, role: keyof typeof ROLE_STEMS): boolean {
  return cell.split(CLAUSE_END).some((clause) => ROLE_STEMS[role].test(clause.split(DENIAL)[0] ?? ''));
}
