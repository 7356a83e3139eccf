MESSAGES = {
    "unknown": "未知",
    "comma": "、",
    "cannot_write": "无法写入 {path}：{reason}。",
    "exists": "{path} 已存在。请换一个文件名，或加上 --force 覆盖它。",
    "not_a_file": "{path} 是目录或设备，请指定一个文件。",
    "is_input": "{path} 是输入文件之一，不能覆盖。请换一个文件名。",
    "bad_size": "{text!r} 不是有效的大小，应写成 512m、4g 或 2Gi 这样。",
}
