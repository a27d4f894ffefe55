-- Presses keys as a user would, and writes what Neovim then shows to the file named by $REPORT.
local seen = {}

-- The script is a coroutine, so that Neovim's own loop reads the keys and the server's replies.
local function await(what, probe)
  local thread = coroutine.running()
  local deadline = vim.uv.now() + 60000
  repeat
    vim.defer_fn(function() coroutine.resume(thread) end, 20)
    coroutine.yield()
    local value = probe()
    if value then return value end
  until vim.uv.now() > deadline
  error('no ' .. what .. '\n' .. vim.fn.execute('messages'))
end

local function nonempty(list) return #list > 0 and list end

local function move_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V\C]] .. text, 'c') > 0, text)
end

local function hover()
  move_to([["; \zslabel]])
  vim.api.nvim_input('K')
  local window = await('hover', function() return vim.b.lsp_floating_preview end)
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), '\n')
  vim.api.nvim_win_close(window, true)
end

local function diagnostics()
  seen.diagnostics = vim.tbl_map(function(each)
    local text = vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
    return each.code .. ' ' .. text
  end, await('diagnostics', function() return nonempty(vim.diagnostic.get(0, { severity = 1 })) end))
end

local function inlay_hints()
  seen.hints = vim.tbl_map(function(each)
    local at = each.inlay_hint.position
    return vim.fn.getline(at.line + 1):sub(1, at.character) .. '«' .. each.inlay_hint.label .. '»'
  end, await('hints', function() return nonempty(vim.lsp.inlay_hint.get({ bufnr = 0 })) end))
end

local function definition()
  move_to([[cart.\zsdescribe]])
  vim.api.nvim_input('<C-]>')
  await('definition', function() return vim.fn.expand('%:t') ~= 'main.py' end)
  seen.definition = vim.fn.expand('%:t') .. ':' .. vim.fn.line('.') .. ' ' .. vim.fn.getline('.'):sub(vim.fn.col('.'))
  vim.cmd.buffer('main.py')
end

local function menu()
  local shown = await('menu', function() return nonempty(vim.fn.complete_info({ 'matches' }).matches) end)
  return vim.tbl_map(function(item) return item.word end, shown)
end

local function accept_first()
  vim.api.nvim_input('<C-n><C-y><Esc>')
  await('normal mode', function() return vim.fn.mode() == 'n' end)
end

local function completion()
  vim.api.nvim_input('Go"🐍🐍"; cart.')
  seen.members = menu()
  accept_first()
  vim.api.nvim_input('o"🐍"; Rece<C-x><C-o>')
  seen.unimported = menu()
  accept_first()
end

local function rename()
  move_to([[cart.\zsdescribe]])
  vim.lsp.buf.rename('summarize')
  await('rename', function() return vim.fn.search('summarize', 'nw') > 0 end)
  vim.cmd.wall()
end

coroutine.wrap(function()
  local ok, failure = pcall(function()
    local client = await('server', function() return vim.lsp.get_clients({ bufnr = 0 })[1] end)
    seen.encoding = client.offset_encoding
    for _, step in ipairs({ diagnostics, inlay_hints, hover, definition, completion, rename }) do step() end
  end)
  seen.failure = not ok and failure or nil
  vim.fn.writefile({ vim.json.encode(seen) }, vim.env.REPORT)
  vim.cmd('qall!')
end)()
