MESSAGES = {
    "unknown": "未知",
    "comma": "、",
    "cannot_write": "无法写入 {path}：{reason}。",
    "exists": "{path} 已存在。请换一个文件名，或加上 --force 覆盖它。",
}
