-- Chooses code actions from Neovim's own menu, and writes what went wrong, if anything, to the file named by $REPORT.
local seen = { messages = {} }

local function await(what, probe)
  assert(vim.wait(60000, probe, 20), 'no ' .. what .. '\n' .. vim.fn.execute('messages'))
end

local function move_to(text, flags)
  assert(vim.fn.search([[\V\C]] .. text, flags) > 0, text)
end

local function has(text) return vim.fn.search([[\V\C]] .. text, 'nw') > 0 end

--- With `last`, the text from `first` to there is selected.
local function choose(title, result, first, last)
  vim.fn.cursor(1, 1)
  move_to(first, 'c')
  if last then
    vim.cmd('normal! v')
    move_to(last, 'ce')
  end
  vim.ui.select = function(items, _, on_choice)
    seen.offered = vim.tbl_map(function(item) return item.action.title end, items)
    on_choice(vim.iter(items):find(function(item) return vim.startswith(item.action.title, title) end))
  end
  vim.api.nvim_feedkeys('gra' .. vim.keycode('<Esc>'), 'x', false)
  await(title, function() return has(result) end)
end

local function await_error(line)
  await('error', function()
    return vim.iter(vim.diagnostic.get(0, { severity = 1 })):any(function(each)
      return vim.fn.getline(each.lnum + 1):find(line, 1, true) ~= nil
    end)
  end)
end

local ok, failure = pcall(function()
  await('server', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  vim.lsp.handlers['window/showMessage'] = function(_, params) table.insert(seen.messages, params.message) end
  await_error('sied')
  choose('Change to "side"', 'Square().side', 'sied')
  choose('Implement the abstract members', 'NotImplementedError', [[class \zsSquare]])
  choose('Extract a variable', 'value = price * count', 'price * count', 'count')
  choose('Inline', '"🛒", (2 + 1) * ', 'tax = ')
  choose('Extract a function', 'def _extracted(', 'label = ', 'print(label)')
  choose('Move the parameter "count" to the left', 'total(3, 2)', 'count: int')
  choose('Move "Shape" to shape.py', 'from shape import Shape', [[class \zsShape]])
  choose('Import the names', 'import sep', 'from os import')
  move_to([[\zsside = ]], 'w')
  vim.lsp.buf.rename('edge')
  await('rename', function() return has('Square().edge') end)
  vim.cmd.wall()
end)
seen.failure = not ok and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, vim.env.REPORT)
vim.cmd('qall!')
